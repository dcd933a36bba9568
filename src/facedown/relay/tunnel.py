"""Keeps a line open to the best relay that will have us, for as long as the server runs."""

import asyncio
import itertools
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from typing import Protocol

from facedown.relay.addresses import Address
from facedown.relay.line import Errand, Line, Trouble
from facedown.relay.relays import Relay

PAUSES = (1, 2, 4, 8, 15, 30)
"""Seconds between tries. The last is repeated."""
_LOYAL_TRIES = 5
"""Browsers know their seats by address, so one that lasts is not given up at the first failure."""


class Watcher(Protocol):
    def opened(self, relay: Relay, address: Address) -> None:
        """There is a line, or its address has changed."""

    def dropped(self, relay: Relay, address: Address, words: Sequence[str]) -> None: ...

    def failed(self, trouble: Trouble) -> None:
        """One relay would not do."""

    def stranded(self) -> None:
        """None would. They will be tried again."""


class Tunnel:
    def __init__(
        self,
        relays: Sequence[Relay],
        errand: Errand,
        watcher: Watcher,
        pauses: Sequence[float] = PAUSES,
    ) -> None:
        self._relays = relays
        self._errand = errand
        self._watcher = watcher
        self._pauses = pauses
        self._home: Relay | None = None
        """The relay that has given an address that lasts."""

    async def keep_open(self) -> None:
        """Runs until it is cancelled."""
        pauses = self._lengthening()
        while True:
            line, address = await self._reach(pauses)
            opened = time.monotonic()
            with closing(line):
                await self._follow(line, address)
            if time.monotonic() - opened > self._pauses[-1]:  # Or else it drops us at once.
                pauses = self._lengthening()
            await asyncio.sleep(next(pauses))

    def _lengthening(self) -> Iterator[float]:
        return itertools.chain(self._pauses, itertools.repeat(self._pauses[-1]))

    async def _follow(self, line: Line, address: Address) -> None:
        if address.lasts:
            self._home = line.relay
        self._watcher.opened(line.relay, address)
        while changed := await line.next_address(address):
            self._watcher.opened(line.relay, address := changed)
        self._watcher.dropped(line.relay, address, tuple(line.words))

    async def _reach(self, pauses: Iterator[float]) -> tuple[Line, Address]:
        if self._home:
            for _ in range(_LOYAL_TRIES):
                with suppress(Trouble):
                    return await self._open(self._home)
                await asyncio.sleep(next(pauses))
        while True:
            for relay in self._relays:
                try:
                    return await self._or_home(*await self._open(relay))
                except Trouble as trouble:
                    self._watcher.failed(trouble)
            self._watcher.stranded()
            await asyncio.sleep(next(pauses))

    async def _or_home(self, line: Line, address: Address) -> tuple[Line, Address]:
        """The network may have come back just after we tried our own relay. Try it once more."""
        if self._home is None or self._home == line.relay:
            return line, address
        try:
            better = await self._open(self._home)
        except Trouble:
            return line, address
        except BaseException:
            line.close()
            raise
        line.close()
        return better

    async def _open(self, relay: Relay) -> tuple[Line, Address]:
        line = Line(relay, self._errand)
        return line, await line.open()
