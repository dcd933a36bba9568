"""Notes when those who get alerts were last at their tables, in the background."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from weakref import WeakKeyDictionary

from facedown.engine.base import Seat
from facedown.storage import StorageError
from facedown.storage.alerts import AlertStore
from facedown.tables.table import Table

_BATCH = 0.25
"""Seconds for which comings and goings are gathered into one write."""


class Attendance:
    def __init__(self, store: AlertStore) -> None:
        self._store = store
        self._here: WeakKeyDictionary[Table, frozenset[Seat]] = WeakKeyDictionary()
        self._unwritten: dict[tuple[str, Seat], float] = {}
        self._news = asyncio.Event()
        self._pen = asyncio.Lock()

    def count_heads(self, table: Table) -> None:
        here = table.audience.here & table.room.alerts
        for seat in here ^ self._here.get(table, frozenset()):
            self.saw(table, [seat], table.audience.seen.get(seat, 0))
        self._here[table] = here

    def saw(self, table: Table, seats: Iterable[Seat], at: float) -> None:
        for seat in table.room.alerts.intersection(seats):
            key = (table.code, seat)
            self._unwritten[key] = max(at, self._unwritten.get(key, 0))
            self._news.set()

    async def keep(self) -> None:
        while True:
            await self._news.wait()
            self._news.clear()
            with suppress(StorageError):  # it is kept for the next write
                await self.write()
            await asyncio.sleep(_BATCH)

    async def write(self) -> None:
        async with self._pen:
            if seen := dict(self._unwritten):
                await self._store.note_seen(seen)
                self._unwritten = dict(self._unwritten.items() - seen.items())
