"""A table in memory, and its write path: decide, commit, remember, and only then tell."""

import asyncio
import time
from collections.abc import Callable
from typing import TypeVar

from facedown.engine.base import Seat
from facedown.engine.dealer import Dealer
from facedown.engine.errors import Refused
from facedown.storage import Conflict, Store, Unavailable
from facedown.tables.audience import Audience, Listener, News
from facedown.tables.codes import hashed, new_token
from facedown.tables.errors import LockedOut, NoSuchTable, WrongToken
from facedown.tables.library import Library
from facedown.tables.log.history import History
from facedown.tables.log.record import to_row
from facedown.tables.log.room import Room
from facedown.tables.moves import MOVES
from facedown.tables.rules import ideas, judge, seats
from facedown.tables.rules.draft import Draft
from facedown.tables.story.entries import PAGE, Book, Entry, Page, entry, news, page
from facedown.tables.view import TableView, seated, spectators

T = TypeVar("T")


class Table:
    def __init__(
        self,
        code: str,
        history: History,
        library: Library,
        store: Store,
        dealer: Dealer,
        on_change: Callable[["Table"], None],
    ) -> None:
        self.code = code
        self.library = library
        self.audience = Audience(lambda: on_change(self))
        self.touched = time.monotonic()
        self.deleted = False
        self.in_doubt = False
        """A write failed in a way that leaves open whether it is in the log."""
        self._history = history
        self._store = store
        self._dealer = dealer
        self._on_change = on_change
        self._lock = asyncio.Lock()
        self._views: dict[Seat | None, TableView] = {}

    # Looking

    @property
    def version(self) -> int:
        return self._history.version

    @property
    def room(self) -> Room:
        return self._history.room

    def seat_of(self, token: str) -> Seat | None:
        return self._history.tokens.get(hashed(token))

    def require_seat(self, token: str) -> Seat:
        if (seat := self.seat_of(token)) is None:
            raise WrongToken
        return seat

    def require_open(self) -> None:
        """For anyone without a seat."""
        if self.room.locked:
            raise LockedOut

    def seen_by(self, seat: Seat | None) -> TableView:
        known = self._views
        if not known:
            known[None] = spectators(self._history)
        if seat is not None and seat not in known:
            known[seat] = seated(self._history, known[None], seat)
        return known[seat]

    def forget_views(self) -> None:
        """Let go of all that can be made again. It is worth keeping only in a flurry of moves."""
        self._views = {}

    def story(self, before: int | None = None, limit: int = PAGE) -> Page:
        return page(self._history, before, limit)

    def entry(self, version: int) -> Entry:
        return entry(self._history, version)

    def news_since(self, version: int) -> list[Entry]:
        """The entries that are new or changed for someone who last saw this version."""
        moves = range(version + 1, self.version + 1)
        return list({e.id: e for move in moves for e in news(self._history, move)}.values())

    def retold_since(self, version: int) -> bool:
        """Whether the names in older entries have changed since, or who may remove them."""
        return version < max(self._history.retitled, self._history.chapter.recast)

    def book(self) -> Book:
        return Book(self._history)

    # Writing

    async def move(
        self, token: str, move: object, request: str | None = None, *, from_form: bool = False
    ) -> bool:
        """Make a move. False means that there was nothing to do, as when a request is repeated."""
        idea = move.pop("idea", None) if from_form and isinstance(move, dict) else None

        def decide(draft: Draft) -> bool:
            seat = self.require_seat(token)
            if (seat, request) not in self._history.requests:
                # A form spells every value as text.
                typed = draft.game.read_move(move, MOVES, strict=False if from_form else None)
                judge.decide(draft, seat, typed, lambda: self.seen_by(seat).offers)
                ideas.follow_idea(draft, seat, idea)
            return bool(draft.events or draft.plays)

        return await self.write(decide, request, self.seat_of(token))

    async def sit(self, name: str, role: str | None, host: str | None = None) -> tuple[Seat, str]:
        """Seat a newcomer, and return their seat and token. The host's token opens any lock."""
        token = new_token()

        def decide(draft: Draft) -> Seat:
            if host is not None:
                draft.room.require_host(self.require_seat(host), "add a seat")
            elif draft.room.locked:
                raise Refused("locked", LockedOut().message)
            draft.seat = seats.sit(draft, name, role, token)
            return draft.seat

        return await self.write(decide), token

    async def hand_over(self, token: str, seat: Seat) -> str:
        """End a seat's token, and return its new one."""
        fresh = new_token()

        def decide(draft: Draft) -> None:
            draft.seat = self.require_seat(token)
            seats.hand_over(draft, draft.seat, seat, fresh)

        await self.write(decide)
        return fresh

    async def delete(self, token: str) -> None:
        async with self._lock:
            await self._catch_up()
            self.room.require_host(self.require_seat(token), "delete the table")
            await self._store.delete(self.code)
            self.close()

    def draft(self) -> Draft:
        return Draft(self._history, self.library, self._dealer, self.audience.present)

    async def write(
        self, decide: Callable[[Draft], T], request: str | None = None, mover: Seat | None = None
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
                        await self._commit(draft, request, mover)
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

    async def _commit(self, draft: Draft, request: str | None, mover: Seat | None) -> None:
        judge.require_space(draft)
        record = draft.record(request)
        try:
            await self._store.append(to_row(self.code, record, draft.snapshot()))
        except (Unavailable, asyncio.CancelledError):
            self.in_doubt = True
            raise
        self._history.add(record, draft.state)
        if record.seat is None and request is not None:
            self._history.requests.add((mover, request))  # in memory only, since it shows who
        self._tell(mover, request)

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
            self._history.read([row])
            self._tell(self._history.records[-1].seat, row.request)
            await asyncio.sleep(0)  # let sockets drain between updates
        return len(rows) > 1

    def close(self) -> None:
        """The table has been deleted, here or elsewhere."""
        self.deleted = True
        self.audience.dismiss(lambda _: NoSuchTable())
        self._on_change(self)

    def _tell(self, mover: Seat | None, request: str | None) -> None:
        self._views = {}
        if self._history.records[-1].events:
            self.audience.dismiss(self._objection_to)
        if self.audience.listeners:
            entries = self.news_since(self.version - 1)
            self.audience.tell(News(entries=entries, seat=mover, request=request))
        self._on_change(self)

    def _objection_to(self, listener: Listener) -> Refused | None:
        if not listener.tokens.keys() <= self._history.tokens.keys():
            return WrongToken()
        return LockedOut() if self.room.locked and not listener.tokens else None
