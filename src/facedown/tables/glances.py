"""Glances at many tables at once, without bringing them all into memory."""

import asyncio
from collections import OrderedDict
from collections.abc import Collection
from contextlib import suppress

from facedown.engine.errors import Refused
from facedown.tables.glance import Glance, glance
from facedown.tables.lobby import Lobby
from facedown.tables.log.loading import load_history
from facedown.tables.pacing import breathe

_KEPT = 5000


class Glances:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby = lobby
        self._known: OrderedDict[str, Glance] = OrderedDict()
        self._one_at_a_time = asyncio.Lock()

    async def at(self, codes: Collection[str]) -> list[Glance]:
        """Those of these tables that are here. If none has moved, it takes one query."""
        found = []
        for code, version in (await self._lobby.store.heads(codes)).items():
            with suppress(Refused):  # deleted just now, or damaged
                found.append(self._recall(code, version) or await self._take(code, version))
        return found

    def _recall(self, code: str, version: int) -> Glance | None:
        if (known := self._known.get(code)) is None or known.version < version:
            return None
        self._known.move_to_end(code)
        return known

    async def _take(self, code: str, version: int) -> Glance:
        """One story is read at a time, with pauses, however many people come home at once."""
        async with self._one_at_a_time:
            if known := self._recall(code, version):
                return known
            lobby = self._lobby
            if code in lobby.tables:
                await breathe()
                taken = (await lobby.find(code)).glance()
            else:
                taken = glance(code, await load_history(lobby.store, code, lobby.library.games))
            self._known[code] = taken
            if len(self._known) > _KEPT:
                self._known.popitem(last=False)
            return taken
