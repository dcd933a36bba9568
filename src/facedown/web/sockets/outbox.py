"""What is waiting to go down one socket, so that a slow reader slows nobody else."""

import asyncio
from collections.abc import Callable

from starlette.types import Message, Send

MAX_BACKLOG = 512 * 1024
"""Characters. A reader that falls this far behind is cut off, and can connect again."""
TRY_AGAIN = 1013


class Outbox:
    def __init__(self, send: Send, on_close: Callable[[], None]) -> None:
        self.closed = False
        self._send = send
        self._on_close = on_close
        self._waiting: list[str] = []
        self._backlog = 0
        self._farewell: Message | None = None
        self._sending: asyncio.Task[None] | None = None

    def put(self, text: str) -> None:
        if self.closed:
            return
        if self._backlog > MAX_BACKLOG:
            self._waiting.clear()
            self.close(TRY_AGAIN, "This connection fell too far behind.")
        else:
            self._backlog += len(text)
            self._waiting.append(text)
            self._wake()

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self._farewell = {"type": "websocket.close", "code": code, "reason": reason[:120]}
            self._wake()
            self._on_close()

    async def flush(self) -> None:
        """Give the last messages a moment to leave."""
        self.closed = True
        if self._sending:
            await asyncio.wait([self._sending], timeout=1)
        self._waiting.clear()  # Or it would stay until the collector's next full round.

    def _wake(self) -> None:
        if not self._sending:
            self._sending = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._waiting:
                text = self._waiting.pop(0)
                self._backlog -= len(text)
                await self._send({"type": "websocket.send", "text": text})
            if self._farewell is not None:
                await self._send(self._farewell)
        except (OSError, RuntimeError):  # how ASGI servers say that the socket has gone
            self.closed = True
            self._on_close()
        finally:
            self._sending = None
