"""The one thread that writes. Moves that arrive during a commit all share the next one."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread
from typing import NamedTuple

from sqlalchemy import Executable

from facedown.storage.errors import Unavailable
from facedown.storage.schema import Row


class Waiting(NamedTuple):
    rows: Sequence[Row]
    also: Sequence[Executable]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, commit: Callable[[Sequence[Row], Sequence[Executable]], None]) -> None:
        self._commit = commit
        self._queue: SimpleQueue[Waiting | None] = SimpleQueue()
        self._closed = False
        self._thread = Thread(target=self._run, name="facedown-writer", daemon=True)
        self._thread.start()

    def write(self, rows: Sequence[Row], also: Sequence[Executable]) -> asyncio.Future[None]:
        if self._closed:
            raise Unavailable("The server is stopping.")
        done = asyncio.get_running_loop().create_future()
        self._queue.put(Waiting(rows, also, done))
        return done

    def close(self, patience: float) -> None:
        """Stop, once all that is waiting has been written."""
        self._closed = True
        self._queue.put(None)
        self._thread.join(patience)

    def _run(self) -> None:
        while True:
            taken = [self._queue.get()]
            taken += [self._queue.get() for _ in range(self._queue.qsize())]
            if group := [each for each in taken if each and not each.done.cancelled()]:
                errors = self._attempt(group)
                with suppress(RuntimeError):  # The loop has closed, so nobody is waiting.
                    group[0].done.get_loop().call_soon_threadsafe(_settle, group, errors)
            if taken[-1] is None:
                return

    def _attempt(self, group: Sequence[Waiting]) -> Sequence[Exception | None]:
        try:
            rows = [row for each in group for row in each.rows]
            self._commit(rows, [statement for each in group for statement in each.also])
        except Unavailable as error:
            return [Unavailable(*error.args) for _ in group]
        except Exception as error:
            if len(group) == 1:
                return [error]
            # One table's trouble is not the others'. Halving finds it in a few commits.
            half = len(group) // 2
            return [*self._attempt(group[:half]), *self._attempt(group[half:])]
        return [None] * len(group)


def _settle(group: Sequence[Waiting], errors: Sequence[Exception | None]) -> None:
    for (*_, done), error in zip(group, errors, strict=True):
        if done.cancelled():
            continue
        if error:
            done.set_exception(error)
        else:
            done.set_result(None)
