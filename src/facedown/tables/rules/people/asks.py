"""Judges "I was here": someone on a new browser asks for a seat back, and the table answers.

An ask carries the hash of a token that the asker already holds. Granting it issues that token.
"""

import secrets
import time
from collections.abc import Iterable, Set

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables.log.room import Ask, Room
from facedown.tables.rules.draft import Draft

MAX_A_SEAT = 3
"""Asks that wait or were just refused. So a stranger adds this many a day to a seat's log."""
COOLING = 10 * 60
"""Seconds for which a refused ask still counts, so that nobody can pester a table."""


def waiting(room: Room) -> list[Ask]:
    return [ask for ask in room.asks if not (ask.refused or ask.has_lapsed(time.time()))]


def may_answer(
    room: Room, narrators: Iterable[Seat], present: Set[Seat], by: Seat, asked: Seat
) -> bool:
    """Whoever grants an ask could be the asker, so a seat that is in use has few who may."""
    if by in (asked, room.host):
        return True
    if by in narrators:
        return not (asked == room.host and asked in present)
    return present.isdisjoint([asked, room.host, *narrators])


def ask(draft: Draft, seat: Seat, hash: str) -> None:
    room, now = draft.room, int(time.time())
    _require_owned(draft, seat)
    if hash in draft.history.tokens.issued or any(earlier.hash == hash for earlier in room.asks):
        return
    cooling = [each for each in room.asks if each.refused and now < each.at + COOLING]
    if sum(each.seat == seat for each in (*waiting(room), *cooling)) >= MAX_A_SEAT:
        raise Refused(
            "asked_already",
            _(
                "That seat has been asked for too often. "
                "Ask the host to hand it to you, from their menu."
            ),
        )
    free = set(range(100, 1000)) - {each.number for each in room.asks}
    draft.emit(e.SeatAsked(seat=seat, hash=hash, number=secrets.choice(list(free)), at=now))


def answer(draft: Draft, seats: Iterable[Seat] | None, id: str, *, granted: bool) -> None:
    """`seats` are all that the answering browser holds, or None for the server's operator."""
    room, roles = draft.room, draft.state.cast.roles
    if (found := next((each for each in waiting(room) if each.id == id), None)) is None:
        return  # someone has answered already
    by = None
    if seats is not None:
        narrators = [seat for seat in roles if roles[seat] == draft.game.narrator.id]
        able = (s for s in seats if may_answer(room, narrators, draft.present, s, found.seat))
        if (by := next(able, None)) is None:
            raise Refused(
                "not_host",
                _("That is for the host to answer, or for whoever has the seat now."),
            )
    if granted:
        give_back(draft, by, found.seat, found.hash)
    else:
        draft.emit(e.AskRefused(hash=found.hash))


def give_back(draft: Draft, by: Seat | None, seat: Seat, hash: str) -> None:
    """The old token ends, since the phone that had it may be lost. Alerts stay with the person."""
    _require_owned(draft, seat)
    if hash not in draft.history.tokens.issued:
        draft.emit(e.TokenIssued(seat=seat, hash=hash))
        draft.emit(e.SeatRegained(seat=seat, by=by))
        if seat in draft.room.stand_ins:
            draft.emit(e.StoodIn(seat=seat, on=False))


def _require_owned(draft: Draft, seat: Seat) -> None:
    if seat not in draft.history.tokens.owned:
        raise Refused("wrong_seat", _("Nobody of that name has a seat at this table."))
