"""Runs many small sends in one task, since a task for each would cost more than the send."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable

Errand = Callable[[], Awaitable[None]]


class Courier:
    """Errands seldom have to wait. One that does keeps the task, and the rest get a new one."""

    def __init__(self) -> None:
        self._errands: deque[Errand] = deque()
        self._rounds: set[asyncio.Task[None]] = set()
        self._dispatched = False

    def take(self, errand: Errand) -> None:
        self._errands.append(errand)
        if not self._dispatched:
            self._dispatch()

    def _dispatch(self) -> None:
        self._dispatched = bool(self._errands)
        if self._dispatched:
            task = asyncio.create_task(self._go_round())
            self._rounds.add(task)
            task.add_done_callback(self._rounds.discard)
            task.get_loop().call_soon(self._dispatch)  # by when it has finished, or is stuck

    async def _go_round(self) -> None:
        while self._errands:
            await self._errands.popleft()()
