"""Keeps the computer from sleeping while people play on it."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from queue import Empty, SimpleQueue
from threading import Thread

from wakepy import keep

LINGER = 30 * 60
"""Seconds after the last sign of play. People talk, and their phones lock."""

log = logging.getLogger("facedown")


def _no_sleep() -> AbstractContextManager[object]:
    return keep.running(on_fail="pass")


class Awake:
    """A thread of its own: asking the system can be slow, and one thread must ask and let go."""

    def __init__(
        self,
        linger: float = LINGER,
        no_sleep: Callable[[], AbstractContextManager[object]] = _no_sleep,
    ) -> None:
        self._linger = linger
        self._no_sleep = no_sleep
        self._playing: SimpleQueue[bool] = SimpleQueue()
        self._thread = Thread(target=self._watch, name="awake", daemon=True)
        self._thread.start()

    def stir(self) -> None:
        """Someone is playing."""
        if self._playing.empty():
            self._playing.put(True)

    def close(self) -> None:
        self._playing.put(False)
        self._thread.join(timeout=2)

    def _watch(self) -> None:
        try:
            while self._playing.get():
                with self._no_sleep(), suppress(Empty):
                    while self._playing.get(timeout=self._linger):
                        pass
                    return
        except Exception:  # Each system has its own ways to refuse, and play needs none of this.
            log.debug("The computer cannot be kept awake.", exc_info=True)
