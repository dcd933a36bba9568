"""What a story becomes in STACK: whose turn it is, which beat suits them, and its twist."""

from collections.abc import Sequence
from typing import Literal

from facedown.engine.base import Seat
from facedown.engine.improv.cue import Outcome
from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.planning.choosing import Fits
from facedown.engine.improv.planning.tale import Tale, lines_of
from facedown.engine.improv.scene import Scene
from facedown.games.stack.state.contest import Contest
from facedown.games.stack.state.sheet import STATS, Sheet
from facedown.games.stack.view import StackView

StackScene = Scene[StackView, StoryPack]
Twisting = Literal["never", "sometimes", "always"]

BEATS_AN_ACT = 10
"""With a pack of format 1."""
_EDGE = 0.1
"""Help turns many a loss into a win."""
_PERSONS_SHARE = 4
"""How many beats a person gets for each of a stand-in's."""
_NARROW_MARGIN, _WIDE_MARGIN = 1, 8


def tale_of(scene: StackScene) -> Tale:
    return Tale(scene, name_of, BEATS_AN_ACT, edge=_EDGE)


def suited_to(sheet: Sheet | None) -> Fits:
    """Scenes that the character still has the stat for."""
    usable = sheet.usable if sheet else STATS
    return lambda scene: scene.contest == "resistance" or scene.as_stat in usable


def outcome_of(contest: Contest, seat: Seat, *, twist: Twisting) -> Outcome:
    """An "and" after a wide margin, a "but" after a narrow one."""
    margin, won = abs(contest.sides[0].total - contest.sides[1].total), contest.behind != seat
    if twist == "never" or (twist == "sometimes" and _NARROW_MARGIN < margin < _WIDE_MARGIN):
        return "yes" if won else "no"
    if margin > (_NARROW_MARGIN + _WIDE_MARGIN) // 2:
        return "yes_and" if won else "no_and"
    return "yes_but" if won else "no_but"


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
    return (
        (sheet and sheet.character.name) or scene.names.get(seat) or lines_of(scene, "someone")[0]
    )
