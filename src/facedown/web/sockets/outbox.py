"""What is waiting to go down one socket, so that a slow reader slows nobody else."""

import asyncio
import contextlib

from starlette.types import Message, Send

MAX_BACKLOG = 512 * 1024
"""Characters. A reader that falls this far behind is cut off, and can connect again."""
TRY_AGAIN = 1013


class Outbox:
    def __init__(self, send: Send) -> None:
        self.closed = False
        self._send = send
        self._waiting: list[Message] = []
        self._backlog = 0
        self._sender: asyncio.Task[None] | None = None

    def put(self, text: str) -> None:
        if self._backlog > MAX_BACKLOG:
            self._waiting.clear()
            self._backlog = 0
            self.close(TRY_AGAIN, "This connection fell too far behind.")
        elif not self.closed:
            self._backlog += len(text)
            self._queue({"type": "websocket.send", "text": text})

    def close(self, code: int, reason: str) -> None:
        if not self.closed:
            self.closed = True
            self._queue({"type": "websocket.close", "code": code, "reason": reason[:120]})

    async def flush(self) -> None:
        """Give the last messages a moment to leave."""
        self.closed = True
        if self._sender is not None:
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._sender, 1)

    def _queue(self, message: Message) -> None:
        self._waiting.append(message)
        if self._sender is None:
            self._sender = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        try:
            while self._waiting:
                message = self._waiting.pop(0)
                self._backlog -= len(message.get("text", ""))
                await self._send(message)
        except (OSError, RuntimeError):  # how ASGI servers say that the socket has gone
            self.closed = True
        finally:
            self._sender = None
