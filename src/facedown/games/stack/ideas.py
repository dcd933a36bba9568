"""Suggestions for people: a story for the GM, a character for a player."""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.improv import Idea
from facedown.games.stack import guards
from facedown.games.stack.plot import (
    StackScene,
    act_after,
    draw_beat,
    draw_opening,
    draw_twist,
    spotlight,
    worded,
)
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
    view, prompter, pack = scene.view, scene.prompter, scene.prompter.pack
    plot = scene.notes.get("plot")
    if kind == "character":
        lists = {"name": pack.names, "occupation": pack.occupations, "appearance": pack.appearances}
        return Idea(kind=kind, parts={part: prompter.draw(lines) for part, lines in lists.items()})
    if kind == "opening":
        plot = prompter.draw(pack.openings).model_dump()
        parts = {part: worded(scene, plot, plot[part]) for part in ("title", "objective", "text")}
        return Idea(kind=kind, parts={**parts, "genre": pack.title}, notes={"plot": plot})
    if kind == "twist" and view.latest:
        seat = view.latest.sides[0].seat
        assert seat is not None
        twist = draw_twist(scene, view.latest, seat, always=True)
        return Idea(kind=kind, parts={"text": worded(scene, plot, twist, seat)})
    free = [seat for seat in view.players if not guards.to_entering(view, seat)]
    seat = spotlight(scene, free) if free else None
    if kind == "finale":
        plot = plot or draw_opening(scene).model_dump()
        trial: Mapping[str, Any] = {**plot, **plot["finale"]}
        follows: tuple[str, ...] = ("success", "failure", "triumph", "defeat")
    else:
        trial = draw_beat(scene, seat, act_after(view.calls))
        follows = ("success", "failure")
    parts = {part: worded(scene, plot, trial[part], seat) for part in follows}
    parts["text"] = worded(scene, plot, trial["situation"], seat)
    call = {"player": seat or "", "contest": trial["contest"], "stat": trial["stat"]}
    return Idea(kind=kind, parts={**parts, **call, "premise": str(view.premise.edits)})
