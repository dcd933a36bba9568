"""Suggestions for people: a story for the GM, a character for a player."""

from collections.abc import Sequence

from facedown.engine.improv.planning.plot import details_of, opening_idea, trial_idea, twist_idea
from facedown.engine.improv.scene import Idea
from facedown.games.stack.bot.plot import (
    StackScene,
    name_of,
    outcome_of,
    spotlight,
    suited_to,
    tale_of,
)
from facedown.games.stack.rules.guards import free_seats
from facedown.games.stack.view import StackView


def idea_kinds(view: StackView) -> Sequence[str]:
    if view.status == "over" or view.role is None:
        return ()
    if sheet := view.sheet:
        settled_in = sheet.calls and sheet.character.edits
        return () if settled_in or (view.contests and sheet.placed) else ("character",)
    if not view.calls:
        return ("opening", "obstacle")
    return ("obstacle", "twist", "finale") if view.latest else ("obstacle", "finale")


def idea(scene: StackScene, kind: str) -> Idea:
    view, picker, pack = scene.view, scene.picker, scene.picker.pack
    if kind == "character":
        details = {part: details_of(scene, f"{part}s") for part in ("occupation", "appearance")}
        lists = {"name": pack.names, **details}
        return Idea(kind=kind, parts={part: picker.draw(lines) for part, lines in lists.items()})
    if kind == "opening":
        return opening_idea(tale_of(scene), genre=pack.title)
    if kind == "twist" and view.latest:
        seat = view.latest.sides[0].seat
        assert seat is not None
        outcome = outcome_of(view.latest, seat, twist="always")
        return twist_idea(tale_of(scene), view.calls, outcome, name_of(scene, seat))
    return _trial(scene, kind)


def _trial(scene: StackScene, kind: str) -> Idea:
    view, free = scene.view, free_seats(scene.view)
    seat = spotlight(scene, free) if free else ""
    who, fits = seat and name_of(scene, seat), suited_to(view.players.get(seat))
    trial, parts = trial_idea(tale_of(scene), view.calls, who, fits, final=kind == "finale")
    call = {"player": seat, "contest": trial.contest, "stat": trial.as_stat}
    return Idea(kind=kind, parts={**parts, **call, "premise": str(view.premise.edits)})
