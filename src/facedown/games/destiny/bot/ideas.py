"""Suggestions for people: a story for the storyteller, a character for a player."""

from collections.abc import Sequence

from facedown.engine.improv.plot import act_after, opening_idea, plot_of, trial_parts, worded
from facedown.engine.improv.scene import Idea
from facedown.games.destiny.bot.companion import draw_competencies
from facedown.games.destiny.bot.plot import (
    BEATS_AN_ACT,
    DestinyScene,
    answered,
    draw_beat,
    draw_twist,
    name_of,
    spotlight,
    suits_left,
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
        return opening_idea(scene)
    if kind == "twist" and latest:
        twist = draw_twist(scene, latest.outcome)
        return Idea(kind=kind, parts={"text": worded(scene, twist, name_of(scene, latest.seat))})
    return _trial(scene, kind)


def _character(scene: DestinyScene) -> Idea:
    picker, pack = scene.picker, scene.picker.pack
    parts = {"name": picker.draw(pack.names), "history": picker.draw(pack.appearances)}
    skills = {f"competency{n}": line for n, line in enumerate(draw_competencies(scene), 1)}
    return Idea(kind="character", parts={**parts, **skills})


def _trial(scene: DestinyScene, kind: str) -> Idea:
    view = scene.view
    free = [seat for seat, sheet in view.players.items() if not sheet.challenge]
    seat = spotlight(scene, free) if free else None
    plot = plot_of(scene) if kind == "finale" else None
    act = act_after(answered(view), BEATS_AN_ACT)
    suits = suits_left(view.players[seat]) if seat else []
    trial = plot["finale"] if plot else draw_beat(scene, act, suits)
    parts = trial_parts(scene, trial, seat and name_of(scene, seat), plot)
    terms = {"player": seat or "", "suit": trial["suit"], "difficulty": trial["difficulty"]}
    # So that the page can tell when this challenge has been answered.
    terms["answered"] = str(view.players[seat].answered if seat else 0)
    return Idea(kind=kind, parts={**parts, **terms})
