"""What a story becomes in STACK: whose turn it is, which beat suits them, and its twist."""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.improv.pack import StoryPack
from facedown.engine.improv.plot import beats_of
from facedown.engine.improv.scene import Scene
from facedown.games.stack.state.contest import Contest
from facedown.games.stack.view import StackView

StackScene = Scene[StackView, StoryPack]

BEATS_AN_ACT = 10
"""Enough for a solo game of ten to fifteen minutes."""
_PERSONS_SHARE = 4
"""How many beats a person gets for each of a stand-in's."""
_NARROW_MARGIN, _WIDE_MARGIN = 1, 8


def draw_beat(scene: StackScene, seat: Seat | None, act: int) -> Mapping[str, Any]:
    """A beat of this act that the character has the stat for, as far as the pack has one."""
    beats = beats_of(scene, act)
    if seat is not None:
        usable = scene.view.players[seat].usable
        beats = [b for b in beats if b.contest == "resistance" or b.stat in usable] or beats
    return scene.picker.draw(beats).model_dump()


def draw_twist(scene: StackScene, contest: Contest, seat: Seat, *, always: bool) -> str:
    """An "and" after a wide margin, a "but" after a narrow one."""
    margin = abs(contest.sides[0].total - contest.sides[1].total)
    if _NARROW_MARGIN < margin < _WIDE_MARGIN and not always:
        return ""
    twists, wide = scene.picker.pack.twists, margin > (_NARROW_MARGIN + _WIDE_MARGIN) // 2
    if contest.behind == seat:
        return scene.picker.draw(twists.no_and if wide else twists.no_but)
    return scene.picker.draw(twists.yes_and if wide else twists.yes_but)


def spotlight(scene: StackScene, seats: Sequence[Seat]) -> Seat:
    """Whoever has had least of their share, and twice running only if they play alone."""
    view = scene.view
    last = view.latest.sides[0].seat if view.latest else None
    rested = [seat for seat in seats if seat != last or scene.people == {seat}] or seats

    def shares_had(seat: Seat) -> float:
        return (view.players[seat].calls + 1) / (_PERSONS_SHARE if seat in scene.people else 1)

    return min(rested, key=shares_had)


def name_of(scene: StackScene, seat: Seat) -> str:
    sheet = scene.view.players.get(seat)
    return (sheet and sheet.character.name) or scene.names.get(seat, "someone")
