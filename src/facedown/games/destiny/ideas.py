"""Suggestions for people: a story for the storyteller, a character for a player."""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.improv import Idea
from facedown.games.destiny.companion import draw_competencies
from facedown.games.destiny.plot import (
    DestinyScene,
    act_after,
    answered,
    draw_beat,
    draw_opening,
    draw_twist,
    spotlight,
    suits_left,
    worded,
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
        plot = scene.prompter.draw(scene.prompter.pack.openings).model_dump()
        parts = {p: worded(scene, plot[p], None, plot) for p in ("title", "objective", "text")}
        return Idea(kind=kind, parts=parts, notes={"plot": plot})
    if kind == "twist" and latest:
        twist = draw_twist(scene, latest.outcome)
        return Idea(kind=kind, parts={"text": worded(scene, twist, latest.seat)})
    return _trial(scene, kind)


def _character(scene: DestinyScene) -> Idea:
    prompter, pack = scene.prompter, scene.prompter.pack
    parts = {"name": prompter.draw(pack.names), "history": prompter.draw(pack.appearances)}
    skills = {f"competency{n}": line for n, line in enumerate(draw_competencies(scene), 1)}
    return Idea(kind="character", parts={**parts, **skills})


def _trial(scene: DestinyScene, kind: str) -> Idea:
    view, plot = scene.view, scene.notes.get("plot")
    free = [seat for seat, sheet in view.players.items() if not sheet.challenge]
    seat = spotlight(scene, free) if free else None
    if kind == "finale":
        plot = plot or draw_opening(scene).model_dump()
        trial: Mapping[str, Any] = {**plot, **plot["finale"]}
        follows: tuple[str, ...] = ("success", "failure", "triumph", "defeat")
    else:
        suits = suits_left(view.players[seat]) if seat else []
        trial = dict(draw_beat(scene, act_after(answered(view)), suits))
        follows = ("success", "failure")
    parts = {part: worded(scene, trial[part], seat, plot) for part in follows}
    parts["text"] = worded(scene, trial["situation"], seat, plot)
    terms = {"player": seat or "", "suit": trial["suit"], "difficulty": trial["difficulty"]}
    # So that the page can tell when this challenge has been answered.
    terms["answered"] = str(view.players[seat].answered if seat else 0)
    return Idea(kind=kind, parts={**parts, **terms})
