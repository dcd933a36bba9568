"""Keeps a process in step with the others that serve the same database."""

import asyncio
import contextlib

from facedown.engine.base import Seat
from facedown.storage import Unavailable
from facedown.tables.lobby import Lobby
from facedown.tables.table import Table

ROUND = 2.0
"""Seconds between looks at the log. Hints can be lost, so nothing depends on them."""
_BREATH = 0.05


class Peers:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._reported: dict[str, frozenset[Seat]] = {}
        self._hinted: set[str] = set()
        self._moved = asyncio.Event()
        self._round_due = asyncio.Event()
        lobby.observers.append(self._on_change)

    async def follow(self) -> None:
        await asyncio.gather(
            self._lobby.store.listen(self._hint), self._follow_hints(), self._do_rounds()
        )

    def _hint(self, code: str | None) -> None:
        if code is None:
            self._round_due.set()
        elif code in self._lobby.tables:
            self._hinted.add(code)
            self._moved.set()

    def _on_change(self, table: Table) -> None:
        if table.audience.here != self._reported.get(table.code):
            self._round_due.set()

    async def _follow_hints(self) -> None:
        while True:
            await self._moved.wait()
            self._moved.clear()
            codes, self._hinted = self._hinted, set()
            tables = [table for code in codes if (table := self._lobby.tables.get(code))]
            await asyncio.gather(*map(self._lobby.refresh, tables))

    async def _do_rounds(self) -> None:
        while True:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._round_due.wait(), ROUND)
            self._round_due.clear()
            with contextlib.suppress(Unavailable):
                await self._compare_notes()
            await asyncio.sleep(_BREATH)

    async def _compare_notes(self) -> None:
        store, tables = self._lobby.store, dict(self._lobby.tables)
        self._reported = {code: table.audience.here for code, table in tables.items()}
        here = {code: seats for code, seats in self._reported.items() if seats}
        elsewhere = await store.attend(here, tables.keys())
        heads = await store.heads(tables.keys())
        for code, table in tables.items():
            if (seats := frozenset(elsewhere.get(code, ()))) != table.audience.elsewhere:
                table.audience.elsewhere = seats
                table.audience.count_heads()
            if code not in heads or heads[code] > table.version:
                self._hint(code)
