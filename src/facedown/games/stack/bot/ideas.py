"""Suggestions for people: a story for the GM, a character for a player."""

from collections.abc import Sequence

from facedown.engine.improv.plot import act_after, opening_idea, plot_of, trial_parts, worded
from facedown.engine.improv.scene import Idea
from facedown.games.stack.bot.plot import (
    BEATS_AN_ACT,
    StackScene,
    draw_beat,
    draw_twist,
    name_of,
    spotlight,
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
        lists = {"name": pack.names, "occupation": pack.occupations, "appearance": pack.appearances}
        return Idea(kind=kind, parts={part: picker.draw(lines) for part, lines in lists.items()})
    if kind == "opening":
        return opening_idea(scene, genre=pack.title)
    if kind == "twist" and view.latest:
        seat = view.latest.sides[0].seat
        assert seat is not None
        twist = draw_twist(scene, view.latest, seat, always=True)
        return Idea(kind=kind, parts={"text": worded(scene, twist, name_of(scene, seat))})
    return _trial(scene, kind)


def _trial(scene: StackScene, kind: str) -> Idea:
    view, free = scene.view, free_seats(scene.view)
    seat = spotlight(scene, free) if free else None
    plot = plot_of(scene) if kind == "finale" else None
    trial = plot["finale"] if plot else draw_beat(scene, seat, act_after(view.calls, BEATS_AN_ACT))
    parts = trial_parts(scene, trial, seat and name_of(scene, seat), plot)
    call = {"player": seat or "", "contest": trial["contest"], "stat": trial["stat"]}
    return Idea(kind=kind, parts={**parts, **call, "premise": str(view.premise.edits)})
