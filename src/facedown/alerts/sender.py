"""Watches the clock, and hands out the seats whose alerts are due, a few at a time."""

import asyncio
import logging
import math
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

from facedown.storage import StorageError
from facedown.storage.alerts import AlertStore, Due

AT_ONE_HOST = 8
"""Calls at once. A service that hangs holds up only its own alerts."""
_ROUND = 2.0
"""Seconds between looks for what other processes wrote, or after a fault."""
_BREATH = 0.1
"""Seconds between looks at the least, however fast moves come."""
_BATCH = 64

log = logging.getLogger("facedown")


class Sender:
    def __init__(
        self,
        store: AlertStore,
        deliver: Callable[[Due], Awaitable[None]],
        delay: float,
        *,
        shared: bool,
    ) -> None:
        self._store = store
        self._deliver = deliver
        self._delay = delay
        self._longest_sleep = _ROUND if shared else 60 * 60
        self._next_look = math.inf
        self._replan = asyncio.Event()
        self._in_hand: dict[str, Due] = {}
        """By URL. Seats that share a channel go in turn, so that one refusal speaks for all."""

    def expect(self, at: float) -> None:
        """Something may be due by then."""
        if at < self._next_look:
            self._next_look = at
            self._replan.set()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as errands:
            while True:
                self._next_look = time.time() + self._longest_sleep
                try:
                    await self._look(errands)
                except StorageError:
                    self.expect(time.time() + _ROUND)
                await asyncio.sleep(_BREATH)
                while (left := self._next_look - time.time()) > 0:
                    self._replan.clear()
                    with suppress(TimeoutError):
                        # A laptop's timers stop while it sleeps, so the clock is read again.
                        async with asyncio.timeout(min(left, 30)):
                            await self._replan.wait()

    async def _look(self, errands: asyncio.TaskGroup) -> None:
        calls = Counter(due.host for due in self._in_hand.values())
        busy = [host for host, count in calls.items() if count >= AT_ONE_HOST]
        soonest = await self._store.soonest(self._delay, [*busy, *self._in_hand], _BATCH)
        for due in soonest:
            if due.at > time.time():
                self.expect(due.at)
                return
            if due.url not in self._in_hand and calls[due.host] < AT_ONE_HOST:
                calls[due.host] += 1
                self._in_hand[due.url] = due
                errands.create_task(self._see_to(due))
        if len(soonest) == _BATCH:
            self.expect(time.time())

    async def _see_to(self, due: Due) -> None:
        try:
            await self._deliver(due)
        except StorageError:
            await asyncio.sleep(_ROUND)
        except Exception as error:
            # Its own words might quote an address.
            log.error("An alert could not be made (%s).", type(error).__name__)
            await asyncio.sleep(_ROUND)
        finally:
            del self._in_hand[due.url]
            self.expect(time.time())
