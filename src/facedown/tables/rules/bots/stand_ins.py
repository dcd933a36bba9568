"""Judges which seats are played by bots."""

import random
from collections.abc import Iterator
from itertools import count

from facedown import languages
from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import seats
from facedown.tables.rules.people.names import MAX_NAME, is_free


def decide(draft: Draft, seat: Seat, move: m.BotMove) -> None:
    match move:
        case m.AddStandIn():
            draft.room.require_host(seat, _("Only the host can add a bot."))
            add(draft, move.role)
        case m.StandIn():
            _stand_in(draft, seat, move)
        case m.GiveHint():
            draft.emit(e.Hinted(hint=move.hint))
        case m.TakeNotes():
            draft.emit(e.Noted(seat=seat, drawn=move.drawn, notes=move.notes))


def add(draft: Draft, role: str) -> None:
    draft.require_improv()
    taken = draft.room.names_besides(None)
    name = next(name for name in _stage_names(draft, role) if is_free(name, taken))
    seats.sit(draft, name, role, token=None)


def skip_wait(draft: Draft, _seat: Seat, move: m.SkipWait) -> None:
    """A late tap was for a wait that has ended, so it has what it wanted."""
    draft.hurries = move.prompt in (None, str(draft.history.version))


def give_way(draft: Draft, seat: Seat) -> None:
    """By playing, its owner takes a seat back from its bot."""
    if seat in draft.room.stand_ins and not draft.by_stand_in:
        draft.emit(e.StoodIn(seat=seat, on=False))


def _stage_names(draft: Draft, role: str) -> Iterator[str]:
    pack = draft.library.pack(draft.game, draft.room.pack, draft.room.language)
    if draft.game.role(role) is draft.game.narrator:
        yield languages.find(pack.language).pattern(_("Narrator"))[:MAX_NAME]
    names = pack.names
    yield from (name[:MAX_NAME] for name in random.sample(names, len(names)))
    yield from (f"Bot {number}" for number in count(1))


def _stand_in(draft: Draft, seat: Seat, move: m.StandIn) -> None:
    draft.require_improv()
    if move.seat != seat:
        draft.room.require_host(seat, _("Only the host can give someone else's seat to a bot."))
    draft.room.require_seat(move.seat)
    if move.seat not in draft.history.tokens.owned and not move.on:
        raise Refused("no_owner", _("Nobody owns that seat. Hand it to someone, or remove it."))
    if move.on != (move.seat in draft.room.stand_ins):
        draft.emit(e.StoodIn(seat=move.seat, on=move.on))
