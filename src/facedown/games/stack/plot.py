"""Draws a story from a pack, for a stand-in narrator to run or a person to borrow from.

What is drawn is copied into plain notes, since the pack may have changed by the time it is needed.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.improv import Scene
from facedown.engine.pack import Beat, Opening, StoryPack
from facedown.engine.parts import Seat
from facedown.engine.prompter import fill
from facedown.games.stack.contest import Contest
from facedown.games.stack.view import StackView

StackScene = Scene[StackView, StoryPack]
Plot = Mapping[str, Any]
"""An `Opening`, as plain JSON."""

ACTS = 3
BEATS_AN_ACT = 8
_NO_PLOT = {"foe": "the enemy", "place": "the hideout"}
_PERSONS_SHARE = 4
_NARROW, _WIDE = 1, 8


def act_after(beats: int) -> int:
    return min(beats // BEATS_AN_ACT + 1, ACTS)


def draw_opening(scene: StackScene) -> Opening:
    """The one that the table has already named, if any."""
    openings = scene.prompter.pack.openings
    named = [opening for opening in openings if opening.title == scene.view.premise.title]
    return scene.prompter.draw(named or openings)


def draw_beat(scene: StackScene, seat: Seat | None, act: int) -> Mapping[str, Any]:
    """A beat of this act that the character has the stat for, as far as the pack has one."""
    beats: Sequence[Beat] = scene.prompter.pack.beats
    beats = [beat for beat in beats if beat.act == act] or beats
    if seat is not None:
        usable = scene.view.players[seat].usable
        beats = [b for b in beats if b.contest == "resistance" or b.stat in usable] or beats
    return dict(scene.prompter.draw(beats))


def draw_twist(scene: StackScene, contest: Contest, seat: Seat, *, always: bool) -> str:
    """An "and" after a wide margin, a "but" after a narrow one."""
    margin = abs(contest.sides[0].total - contest.sides[1].total)
    if _NARROW < margin < _WIDE and not always:
        return ""
    twists, wide = scene.prompter.pack.twists, margin > (_NARROW + _WIDE) // 2
    if contest.behind == seat:
        return scene.prompter.draw(twists.no_and if wide else twists.no_but)
    return scene.prompter.draw(twists.yes_and if wide else twists.yes_but)


def spotlight(scene: StackScene, seats: Sequence[Seat]) -> Seat:
    """Whoever has had least of their share, and twice running only if they play alone."""
    view = scene.view
    last = view.latest.sides[0].seat if view.latest else None
    rested = [seat for seat in seats if seat != last or scene.people == {seat}] or seats

    def shares_had(seat: Seat) -> float:
        return (view.players[seat].calls + 1) / (_PERSONS_SHARE if seat in scene.people else 1)

    return min(rested, key=shares_had)


def worded(scene: StackScene, plot: Plot | None, text: str, seat: Seat | None = None) -> str:
    """The text with its blanks filled in."""
    plot = plot or _NO_PLOT
    who = "one of you" if seat is None else name_of(scene, seat)
    return fill(text, {"who": who, "foe": plot["foe"], "place": plot["place"]})


def name_of(scene: StackScene, seat: Seat) -> str:
    sheet = scene.view.players.get(seat)
    return (sheet and sheet.character.name) or scene.names.get(seat, "someone")
