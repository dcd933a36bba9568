"""Which stand-in goes next, at a live table and in a simulation alike."""

from collections.abc import Callable, Mapping
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.improv.planning import company
from facedown.engine.improv.scene import Scene, Step


class Plan(Frozen):
    seat: Seat
    step: Step
    drawn: tuple[int, ...]
    """What it took from the pack, which counts as used only once the step is taken."""


def next_plan(
    game: AnyGame, roles: Mapping[Seat, str], scene_of: Callable[[Seat], Scene[Any, Any]]
) -> Plan | None:
    """Of the stand-ins in these roles, the first with something to do.

    The narrator is asked first, so that each result is told before the next thing is tried.
    A companion to whom it has handed a line says that before it goes on.
    One who is patient lets the others by.
    """
    assert game.improv is not None
    narrator, waiting = game.narrator.id, None
    in_turn: list[Seat] = []
    for seat, role in roles.items():
        in_turn.insert(0 if role == narrator else len(roles), seat)
    for seat in in_turn:
        scene = scene_of(seat)
        if roles[seat] == narrator and (speaker := company.prompted(scene.notes)) in roles:
            assert speaker is not None
            if step := company.remark(scene.notes, scene_of(speaker).notes):
                return Plan(seat=speaker, step=step, drawn=())
        if step := game.improv.stand_in(scene):
            plan = Plan(seat=seat, step=step, drawn=tuple(scene.picker.drawn))
            if not step.patient:
                return plan
            waiting = waiting or plan
    return waiting
