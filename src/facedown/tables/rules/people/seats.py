"""Judges who sits at a table."""

from facedown.engine import referee
from facedown.engine.base import Seat
from facedown.engine.common import Join, Leave
from facedown.engine.guards import require
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.codes import hashed, new_seat
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import host
from facedown.tables.rules.people.names import require_free
from facedown.tables.rules.story.next_game import against_waiting


def sit(draft: Draft, name: str, role: str | None, token: str | None) -> Seat:
    """Seat a newcomer, by default in the role that fits. Without a token, a stand-in.

    Between games a person sits down with no role, and gets one when the next game starts.
    """
    seat = new_seat()
    if role is None:
        vacant = referee.open_roles(draft.game, draft.state.cast.roles)
        role = (vacant[0] if vacant else draft.game.roles[-1]).id
    draft.game.role(role)  # an unknown role is malformed, whatever else is wrong
    require_free(name, draft.room.names_besides(None))
    if draft.over and token is not None:
        require(against_waiting(draft.room))
    else:
        draft.play(seat, Join(role=role))
    draft.emit(e.Seated(seat=seat, name=name))
    if token is None:
        draft.emit(e.StoodIn(seat=seat, on=True))
    else:
        draft.emit(e.TokenIssued(seat=seat, hash=hashed(token)))
        if draft.room.host is None:
            draft.emit(e.HostChosen(seat=seat))
    return seat


def unseat(draft: Draft, seat: Seat, *, by_host: bool) -> None:
    if not draft.over:
        draft.play(seat, Leave())
    draft.emit(e.Unseated(seat=seat, by_host=by_host))
    if draft.room.host is None:
        host.find_heir(draft)


def hand_over(draft: Draft, by: Seat, seat: Seat, token: str) -> None:
    """Give a seat, as it is, to whoever gets the new token."""
    if seat != by:
        draft.room.require_host(by, _("Only the host can hand over someone else's seat."))
    draft.room.require_seat(seat)
    draft.emit(e.TokenIssued(seat=seat, hash=hashed(token)))
    draft.emit(e.SeatHandedOver(seat=seat, by=by))
    if seat in draft.room.stand_ins:
        draft.emit(e.StoodIn(seat=seat, on=False))


def decide(draft: Draft, seat: Seat, move: m.SeatMove | Leave) -> None:
    room = draft.room
    match move:
        case m.Rename() if move.name != room.names[seat]:
            require_free(move.name, room.names_besides(seat))
            draft.emit(e.Renamed(seat=seat, was=room.names[seat], name=move.name))
        case m.RemoveSeat():
            room.require_host(seat, _("Only the host can remove someone."))
            room.require_seat(move.seat)
            unseat(draft, move.seat, by_host=move.seat != seat)
        case Leave():
            unseat(draft, seat, by_host=False)
