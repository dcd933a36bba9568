"""Judges who sits at a table, and who hosts it."""

from facedown.engine import referee
from facedown.engine.base import Seat
from facedown.engine.common import Join, Leave
from facedown.engine.errors import Refused
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.codes import hashed, new_seat
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.names import require_free


def sit(draft: Draft, name: str, role: str | None, token: str | None) -> Seat:
    """Seat a newcomer, by default in the role that fits. Without a token, a stand-in."""
    seat = new_seat()
    if role is None:
        vacant = referee.open_roles(draft.game, draft.state.cast.roles)
        role = (vacant[0] if vacant else draft.game.roles[-1]).id
    draft.game.role(role)  # an unknown role is malformed, whatever else is wrong
    require_free(name, draft.room.names_besides(None))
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
        owners = [other for other in draft.room.seats if other in draft.history.owned]
        if owners:
            heir = min(owners, key=lambda other: other not in draft.present)
            draft.emit(e.HostChosen(seat=heir))
        elif draft.room.locked:  # nobody would be left to open it
            draft.emit(e.Locked(on=False))


def hand_over(draft: Draft, by: Seat, seat: Seat, token: str) -> None:
    """Give a seat, as it is, to whoever gets the new token."""
    if seat != by:
        draft.room.require_host(by, "hand over someone else's seat")
    draft.room.require_seat(seat)
    draft.emit(e.TokenIssued(seat=seat, hash=hashed(token)))
    draft.emit(e.SeatHandedOver(seat=seat, by=by))
    if seat in draft.room.stand_ins:
        draft.emit(e.StoodIn(seat=seat, on=False))


def decide(draft: Draft, seat: Seat, move: m.SeatMove) -> None:
    room = draft.room
    match move:
        case m.Rename() if move.name != room.names[seat]:
            require_free(move.name, room.names_besides(seat))
            draft.emit(e.Renamed(seat=seat, was=room.names[seat], name=move.name))
        case m.RemoveSeat():
            room.require_host(seat, "remove someone")
            room.require_seat(move.seat)
            unseat(draft, move.seat, by_host=move.seat != seat)
        case m.MakeHost():
            room.require_host(seat, "name a new host")
            _require_candidate(draft, move.seat)
            draft.emit(e.HostChosen(seat=move.seat))
        case m.VoteHost():
            _vote(draft, seat, move.seat)
        case m.Lock():
            room.require_host(seat, "lock or unlock the table")
            if move.on != room.locked:
                draft.emit(e.Locked(on=move.on))
        case m.StandIn():
            _stand_in(draft, seat, move)


def _require_candidate(draft: Draft, seat: Seat) -> None:
    if seat not in draft.room.voters:
        raise Refused("wrong_seat", "The new host must be another of the people at this table.")


def _vote(draft: Draft, seat: Seat, candidate: Seat) -> None:
    if draft.room.host in draft.present or seat == draft.room.host:
        raise Refused("host_is_here", "The host is here, and can hand the role over.")
    _require_candidate(draft, candidate)
    if draft.room.votes.get(seat) != candidate:
        draft.emit(e.Voted(seat=seat, candidate=candidate))
    # Counted even on a repeat, since a voter may have given their seat to a bot meanwhile.
    room = draft.room
    if sum(room.votes.get(voter) == candidate for voter in room.voters) >= room.votes_needed:
        draft.emit(e.HostChosen(seat=candidate))


def _stand_in(draft: Draft, seat: Seat, move: m.StandIn) -> None:
    draft.require_improv()
    if move.seat != seat:
        draft.room.require_host(seat, "give someone else's seat to a bot")
    draft.room.require_seat(move.seat)
    if move.seat not in draft.history.owned and not move.on:
        raise Refused("no_owner", "Nobody owns that seat. Hand it to someone, or remove it.")
    if move.on != (move.seat in draft.room.stand_ins):
        draft.emit(e.StoodIn(seat=move.seat, on=move.on))
