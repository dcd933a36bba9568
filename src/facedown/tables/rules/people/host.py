"""Judges who hosts a table, and the settings that are the host's to make."""

from collections.abc import Set

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.history import History
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people.ballot import is_elected


def decide(draft: Draft, seat: Seat, move: m.HostMove) -> None:
    room = draft.room
    match move:
        case m.MakeHost():
            room.require_host(seat, _("Only the host can name a new host."))
            _require_candidate(draft, move.seat)
            draft.emit(e.HostChosen(seat=move.seat))
        case m.VoteHost():
            vote(draft, seat, move.seat)
        case m.Lock():
            room.require_host(seat, _("Only the host can lock or unlock the table."))
            if move.on != room.locked:
                draft.emit(e.Locked(on=move.on))
        case m.ShowOdds():
            room.require_host(seat, _("Only the host can show or hide the odds."))
            draft.emit(e.OddsShown(on=move.on))


def find_heir(draft: Draft) -> None:
    """The host has left, so someone else takes over: by choice, someone who is here."""
    if owners := [seat for seat in draft.room.seats if seat in draft.history.tokens.owned]:
        draft.emit(e.HostChosen(seat=min(owners, key=lambda seat: seat not in draft.present)))
    elif draft.room.locked:  # nobody would be left to open it
        draft.emit(e.Locked(on=False))


def _require_candidate(draft: Draft, seat: Seat) -> None:
    if seat not in draft.room.voters:
        raise Refused("wrong_seat", _("The new host must be another of the people at this table."))


def vote(draft: Draft, seat: Seat, candidate: Seat) -> None:
    if draft.room.host in draft.present or seat == draft.room.host:
        raise Refused("host_is_here", _("The host is here, and can hand the role over."))
    _require_candidate(draft, candidate)
    absent, earlier = draft.absence(seat), draft.room.votes.get(seat)
    if earlier is None or earlier.candidate != candidate:
        draft.emit(e.Voted(seat=seat, candidate=candidate, at=int(draft.now)))
    # Counted even on a repeat, since fewer may count by now.
    if is_elected(draft.room, absent, candidate):
        draft.emit(e.HostChosen(seat=candidate))


def is_back(history: History, here: Set[Seat]) -> bool:
    """Whether there are votes to end, because the host has a page open. A move ends them itself."""
    return bool(history.room.votes) and history.room.host in here


def end_votes(draft: Draft) -> None:
    if draft.room.votes:
        draft.emit(e.VotesEnded())
