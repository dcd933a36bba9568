"""Sends a seat's move to whoever judges it, and holds a table to its limits."""

from collections.abc import Callable, Sequence

from facedown.engine import referee
from facedown.engine.base import Move, Offer, Seat
from facedown.engine.common import Leave
from facedown.engine.errors import Refused
from facedown.tables import moves as m
from facedown.tables.events import Locked, Rewritten, StoodIn
from facedown.tables.rules import ideas, lines, seats
from facedown.tables.rules.draft import Draft

MAX_MOVES = 50_000
MAX_CHARACTERS = 5_000_000


def decide(draft: Draft, seat: Seat, move: Move, offers: Callable[[], Sequence[Offer]]) -> None:
    draft.seat = seat
    match move:
        case m.StoryMove():
            lines.decide(draft, seat, move)
        case m.SeatMove():
            seats.decide(draft, seat, move)
        case m.PrepMove():
            ideas.decide(draft, seat, move)
        case Leave():
            seats.unseat(draft, seat, by_host=False)
        case _:
            if draft.room.paused:
                raise Refused("paused", "The game is paused. Anyone can resume it.")
            if move.prompt is not None:
                referee.require_prompt(move, offers())
            draft.play(seat, move)
            if seat in draft.room.stand_ins:  # by playing, its owner takes the seat back
                draft.emit(StoodIn(seat=seat, on=False))


def require_space(draft: Draft) -> None:
    """A full table can still be locked and have lines removed, but nothing more."""
    history = draft.history
    if len(history.records) < MAX_MOVES and history.characters < MAX_CHARACTERS:
        return
    match draft.events:
        case [Rewritten(wording="")] | [Locked(on=True)]:
            return
    raise Refused(
        "story_full",
        f"This story is full, at {MAX_MOVES:,} moves or {MAX_CHARACTERS:,} characters. "
        "Download it, and open a new table.",
    )
