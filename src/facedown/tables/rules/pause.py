"""The X-card: anyone may stop the game, and nobody can learn who did."""

from facedown.engine.base import Move, Seat
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import moves as m
from facedown.tables.events import Paused
from facedown.tables.log.record import UNSIGNED, Signature
from facedown.tables.rules.draft import Draft


def signature(move: Move, seat: Seat, request: str | None) -> Signature:
    """All that the log, the story and the table's presence ever learn of who made a move.

    A pause is unsigned from the start, so that not even the database has anything to hide.
    """
    return UNSIGNED if isinstance(move, m.PauseMove) else Signature(seat=seat, request=request)


def decide(draft: Draft, _seat: Seat, move: m.PauseMove) -> None:
    if (on := isinstance(move, m.Pause)) != draft.room.paused:
        draft.emit(Paused(on=on))


def require_going_on(draft: Draft) -> None:
    if draft.room.paused:
        raise Refused("paused", _("The game is paused. Anyone can resume it."))
