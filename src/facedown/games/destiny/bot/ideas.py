"""Suggestions for people: a story for the storyteller, a character for a player."""

from collections.abc import Sequence

from facedown.engine.improv.planning.plot import details_of, opening_idea, trial_idea, twist_idea
from facedown.engine.improv.scene import Idea
from facedown.games.destiny.bot.companion import draw_competencies
from facedown.games.destiny.bot.plot import (
    DestinyScene,
    answered,
    name_of,
    spotlight,
    suits_left,
    tale_of,
)
from facedown.games.destiny.state import PLAYER
from facedown.games.destiny.view import DestinyView


def idea_kinds(view: DestinyView) -> Sequence[str]:
    if view.status == "over" or view.role is None:
        return ()
    if view.role == PLAYER.id:
        at_leisure = view.seat in view.players and view.seat not in view.waiting_on
        return ("character",) if at_leisure else ()
    if view.latest is None:
        return ("opening", "beat")
    twist = () if view.latest.outcome in ("yes", "no") else ("twist",)
    return (*twist, "beat", "finale")


def idea(scene: DestinyScene, kind: str) -> Idea:
    latest = scene.view.latest
    if kind == "character":
        return _character(scene)
    if kind == "opening":
        return opening_idea(tale_of(scene))
    if kind == "twist" and latest:
        who = name_of(scene, latest.seat)
        return twist_idea(tale_of(scene), answered(scene.view), latest.outcome, who)
    return _trial(scene, kind)


def _character(scene: DestinyScene) -> Idea:
    picker, pack = scene.picker, scene.picker.pack
    parts = {
        "name": picker.draw(pack.names),
        "history": picker.draw(details_of(scene, "appearances")),
    }
    skills = {f"competency{n}": line for n, line in enumerate(draw_competencies(scene), 1)}
    return Idea(kind="character", parts={**parts, **skills})


def _trial(scene: DestinyScene, kind: str) -> Idea:
    view = scene.view
    free = [seat for seat, sheet in view.players.items() if not sheet.challenge]
    seat = spotlight(scene, free) if free else None
    suits = suits_left(view.players[seat]) if seat else []
    trial, parts = trial_idea(
        tale_of(scene),
        answered(view),
        name_of(scene, seat) if seat else "",
        lambda trial: trial.as_suit in suits,
        final=kind == "finale",
    )
    terms = {"player": seat or "", "suit": trial.as_suit, "difficulty": trial.difficulty}
    # So that the page can tell when this challenge has been answered.
    terms["answered"] = str(view.players[seat].answered if seat else 0)
    return Idea(kind=kind, parts={**parts, **terms})
