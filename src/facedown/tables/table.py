"""A table in memory, and its write path: decide, commit, remember, and only then tell."""

import asyncio
import time
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from facedown.engine.base import Event, Move, Seat
from facedown.engine.dealer import Dealer
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.engine.words import _
from facedown.storage import Conflict, Statement, Store, Unavailable
from facedown.tables.audience import Audience, Listener, News
from facedown.tables.codes import new_token
from facedown.tables.erasing import erase
from facedown.tables.errors import LockedOut, NoSuchTable, WrongToken
from facedown.tables.library import Library
from facedown.tables.log.history import History
from facedown.tables.log.loading import changes_the_past, load_history
from facedown.tables.log.record import UNSIGNED, Record, Signature, from_row, to_row
from facedown.tables.moves import MOVES
from facedown.tables.read_only import ReadOnlyTable
from facedown.tables.register import Clock
from facedown.tables.rules import judge, limits, pause
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import seats
from facedown.tables.rules.people.absence import NOBODY

T = TypeVar("T")
Rider = Callable[["Table", Draft], Iterable[Statement]]
"""Says what must be written in the same transaction as a move. It must not wait."""


class Receipt(Frozen):
    changed: bool
    """False if there was nothing to do, as when a request is repeated."""
    signature: Signature = UNSIGNED


class Table(ReadOnlyTable):
    def __init__(
        self,
        code: str,
        history: History,
        library: Library,
        store: Store,
        dealer: Dealer,
        on_change: Callable[["Table"], None],
        riders: Sequence[Rider],
        clock: Clock,
    ) -> None:
        super().__init__(code, history, library, store, dealer, clock, Audience(self._on_presence))
        self.touched = time.monotonic()
        self.deleted = False
        self.hurried_by: frozenset[Seat] = frozenset()
        """Who has asked the bots to wait no longer, since the latest move."""
        self.writing: frozenset[Seat] = frozenset()
        """For whom this process is waiting on a language model."""
        self.in_doubt = False
        """A write failed in a way that leaves open whether it is in the log."""
        self._on_change = on_change
        self._riders = riders
        self._lock = asyncio.Lock()
        self._absence_shown = NOBODY

    async def move(
        self, token: str, move: object, *along: Move, request: str | None = None
    ) -> Receipt:
        """Make a person's move, given as JSON or typed, and as part of it any that go along."""

        def decide(draft: Draft) -> Receipt:
            seat = self.require_seat(token)
            if self.has_heard(seat, request):
                return Receipt(changed=False)
            return self._judge(draft, seat, (draft.game.read_move(move, MOVES), *along), request)

        return await self._write(decide, self.seat_of(token), request)

    async def move_bot(self, seat: Seat, version: int, *moves: Move) -> None:
        """Dropped if the table has left that version, which is why two servers never both act."""

        def decide(draft: Draft) -> None:
            if self.version == version:
                draft.by_stand_in = True
                self._judge(draft, seat, moves)

        await self._write(decide)

    def _judge(
        self, draft: Draft, seat: Seat, moves: Sequence[Move], request: str | None = None
    ) -> Receipt:
        """The one door for every move, a person's or a bot's."""
        draft.signature = pause.signature(moves[0], seat, request)
        for move in moves:
            judge.decide(draft, seat, move, self.seen_by(seat).offers if move.prompt else ())
        if draft.hurries:
            self.hurried_by |= {seat}
            self._on_change(self)
        return Receipt(changed=bool(draft.events or draft.plays), signature=draft.signature)

    async def sit(
        self, name: str, role: str | None, host: str | None = None, token: str = ""
    ) -> tuple[Seat, str]:
        """Seat a newcomer, and return their seat and token. The host's token opens any lock."""
        token = token or new_token()

        def decide(draft: Draft) -> Seat:
            if already := self.seat_of(token):
                return already
            if host is not None:
                draft.room.require_host(self.require_seat(host), _("Only the host can add a seat."))
            elif draft.room.locked:
                raise Refused("locked", LockedOut().words)
            seat = seats.sit(draft, name, role, token)
            draft.signature = Signature(seat=seat)
            return seat

        return await self._write(decide), token

    async def hand_over(self, token: str, seat: Seat, fresh: str = "") -> str:
        """End a seat's token, and return its new one."""
        fresh = fresh or new_token()

        def decide(draft: Draft) -> None:
            if self.has_issued(fresh):
                return
            by = self.require_seat(token)
            draft.signature = Signature(seat=by)
            seats.hand_over(draft, by, seat, fresh)

        await self._write(decide)
        return fresh

    async def note(self, decide: Callable[[Draft], T]) -> T:
        """Write something of the table's own, which is nobody's move and no part of the story."""
        return await self._write(decide)

    async def delete(self, token: str) -> None:
        async with self._lock:
            await self._catch_up()
            self.room.require_host(
                self.require_seat(token), _("Only the host can delete the table.")
            )
            await self._store.delete(self.code)
            self.close()

    async def _write(
        self, decide: Callable[[Draft], T], mover: Seat | None = None, request: str | None = None
    ) -> T:
        """One move at a time. If another process got there first, it is decided afresh."""
        async with self._lock:
            self.touched = time.monotonic()
            if self.in_doubt:
                await self._catch_up()
            while not self.deleted:
                draft = self.draft()
                try:
                    result = decide(draft)
                    if draft.events or draft.plays:
                        await self._commit(draft, mover, request)
                    elif self._store.shared and await self._catch_up():
                        continue
                except Conflict:
                    if not await self._catch_up():
                        self.close()
                except Refused:
                    if not (self._store.shared and await self._catch_up()):
                        raise
                else:
                    return result
            raise NoSuchTable

    async def _commit(self, draft: Draft, mover: Seat | None, request: str | None) -> None:
        record = draft.record()
        limits.require_space(self._history.size, record)
        if erased := self._history.eraser.erased_by(record):
            await erase(self.code, draft, erased)
            record = draft.record()
        if record.events:
            await self.pictures.follow(draft, record)
        for rider in self._riders:
            draft.also += rider(self, draft)
        row = to_row(self.code, record, draft.snapshot())
        try:
            await self._store.append(row, also=draft.also)
        except (Unavailable, asyncio.CancelledError):
            self.in_doubt = True
            raise
        if draft.erases:
            self.in_doubt = True  # until memory has caught up
            await self._store.wipe()
            await self._make_way_for(record)
            self.in_doubt = False
        self._history.add(record, row, draft.state)
        if request is not None:
            self._history.requests.add((mover, request))  # whether or not the log holds it
        await self._tell(mover, request)

    async def catch_up(self) -> None:
        """Take in whatever is in the log but not yet in memory."""
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        # Starting at the latest known move shows whether the table is still there.
        rows = await self._store.read(self.code, self.version)
        self.in_doubt = False
        if not rows:
            self.close()
        for row in rows[1:]:
            await self._make_way_for(from_row(row, self.library.games))
            self._history.take_in([row])
            await self._tell(self._history.records[-1].seat, row.request)
            await asyncio.sleep(0)  # let sockets drain between updates
        return len(rows) > 1

    async def _make_way_for(self, record: Record[Event]) -> None:
        """So much follows from old records that, when copies in them go, all is read afresh."""
        if changes_the_past(record):
            history = await load_history(self._store, self.code, self.library.games, record.seq)
            history.requests |= self._history.requests
            self._history, self._indexes = history, {}

    def close(self) -> None:
        """The table has been deleted, here or elsewhere."""
        self.deleted = True
        self.audience.dismiss(lambda _: NoSuchTable())
        self._on_change(self)

    async def _tell(self, mover: Seat | None, request: str | None) -> None:
        self.forget_views()
        self.hurried_by = frozenset()
        try:
            await self._history.settle()  # only a change to an old move takes any time
        except asyncio.CancelledError:
            self._announce(mover, request)  # the mover has gone, but the move is made
            raise
        self._announce(mover, request)

    def _announce(self, mover: Seat | None, request: str | None) -> None:
        if self._history.records[-1].events:
            self.audience.dismiss(self._objection_to)
        self.audience.tell(News(mover, request))
        self._on_change(self)

    def show_absence(self) -> None:
        """People become long away though nothing happens, so this is called as time passes."""
        if (absent := self.absence()) != self._absence_shown and not self._lock.locked():
            self._absence_shown = absent
            self.audience.refresh()

    def _on_presence(self) -> None:
        self._register.note(self.audience.present)
        self._on_change(self)

    def _objection_to(self, listener: Listener) -> Refused | None:
        if not listener.tokens.keys() <= self._history.tokens.seats.keys():
            return WrongToken()
        return LockedOut() if self.room.locked and not listener.tokens else None
