"""How far each seat has read, on whatever device.

A page in view reads each line as it comes, so nothing is written until it is put away.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from weakref import WeakKeyDictionary

from facedown.engine.base import Seat
from facedown.storage import StorageError, Store, bookmarks
from facedown.tables.table import Table

_BATCH = 1.0
"""Seconds for which bookmarks are gathered into one write."""


class Bookmarks:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._in_view: Counter[tuple[str, Seat]] = Counter()
        self._unwritten: bookmarks.Places = {}
        self._placed: WeakKeyDictionary[Table, dict[Seat, int]] = WeakKeyDictionary()

    def place(self, table: Table, seats: Iterable[Seat]) -> None:
        """These seats have been shown the story as it now is."""
        placed = self._placed.setdefault(table, {})
        for seat in seats:
            if placed.get(seat) != table.version:
                placed[seat] = self._unwritten[table.code, seat] = table.version

    def open(self, table: Table, seats: Iterable[Seat]) -> None:
        self._in_view.update((table.code, seat) for seat in seats)

    def close(self, table: Table, seats: Iterable[Seat]) -> None:
        for seat in seats:
            self.place(table, [seat])
            self._in_view[table.code, seat] -= 1
            if not self._in_view[table.code, seat]:
                del self._in_view[table.code, seat]

    async def at(self, versions: Mapping[str, int]) -> bookmarks.Places:
        """The bookmarks at these tables, which are at these versions."""
        before = dict(self._unwritten)  # any of which may be written while we read
        places = await bookmarks.read(self._store, versions.keys())
        for key, entry in (before | self._unwritten).items():
            if key[0] in versions:
                places[key] = max(entry, places.get(key, entry))
        return places | {key: versions[key[0]] for key in self._in_view if key[0] in versions}

    async def keep(self) -> None:
        while True:
            await asyncio.sleep(_BATCH)
            await self.write()

    async def write(self) -> None:
        if places := dict(self._unwritten):
            with suppress(StorageError):  # they wait for the next write
                await bookmarks.advance(self._store, places)
                self._unwritten = dict(self._unwritten.items() - places.items())
