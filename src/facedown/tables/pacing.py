"""Long work, done so that other tables go on meanwhile."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from time import perf_counter
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

STRETCH = 0.001
"""Seconds of work between breaths. A move elsewhere waits for several."""
_BREATH = 0.001
"""Merely yielding would starve the writer thread."""
_SWITCH = 0.0001
"""Python's usual 5 ms would be waited for after each of a move's dozens of system calls."""

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
_thread = ThreadPoolExecutor(1, "facedown-aside")


class Pace:
    """For work that comes in small steps: `await pace.keep()` between them."""

    def __init__(self) -> None:
        self._until = perf_counter() + STRETCH

    @property
    def spent(self) -> bool:
        return perf_counter() >= self._until

    async def keep(self) -> None:
        if self.spent:
            await breathe()
            self._until = perf_counter() + STRETCH


async def streamed(pieces: Iterable[str]) -> AsyncIterator[str]:
    """A long text, as much at a time as one stretch makes of it."""
    pace, made = Pace(), []
    for piece in pieces:
        made.append(piece)
        if pace.spent:
            yield "".join(made)
            made.clear()
            await pace.keep()
    yield "".join(made)


async def aside(work: Callable[[*Ts], T], *arguments: *Ts) -> T:
    """For work that has no steps: on one thread, which gives way whenever it is asked."""

    def politely() -> T:
        usual = sys.getswitchinterval()
        sys.setswitchinterval(_SWITCH)
        try:
            return work(*arguments)
        finally:
            sys.setswitchinterval(usual)

    return await asyncio.get_running_loop().run_in_executor(_thread, politely)


async def breathe() -> None:
    """One at a time, so that five long jobs hold the loop for no longer than one."""
    async with _queues.setdefault(asyncio.get_running_loop(), asyncio.Lock()):
        await asyncio.sleep(_BREATH)
