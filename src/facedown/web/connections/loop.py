"""An event loop on which every listener's connections are bounded."""

import asyncio
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import uvicorn

from facedown.web.connections import limits
from facedown.web.connections.connection import Connection
from facedown.web.connections.crowd import Crowd

_AT_ONCE = 32
_AFTER_FAILURE = 0.005
"""Seconds, so that a failure that lasts does not take the whole processor."""


class Listener:
    """Accepts for itself: on Windows, asyncio closes a listener at its first failed accept."""

    def __init__(self, sock: socket.socket, connection: Callable[[], Connection]) -> None:
        self._loop = asyncio.get_running_loop()
        self._sock = sock
        self._connection = connection
        self._task = self._loop.create_task(self._listen())

    def close(self) -> None:
        self._task.cancel()

    async def wait_closed(self) -> None:
        await asyncio.wait([self._task])

    async def _listen(self) -> None:
        while True:
            try:
                accepted = [await self._loop.sock_accept(self._sock)]
            except OSError:
                await asyncio.sleep(_AFTER_FAILURE)
                continue
            with suppress(OSError):  # Nobody else is waiting.
                while len(accepted) < _AT_ONCE:
                    accepted.append(self._sock.accept())
            await asyncio.gather(*(self._connect(sock) for sock, _ in accepted))

    async def _connect(self, sock: socket.socket) -> None:
        try:
            await self._loop.connect_accepted_socket(self._connection, sock)
        except OSError:  # They have hung up already.
            sock.close()


def serve(server: uvicorn.Server, listeners: list[socket.socket], *, postgres: bool) -> None:
    # A handshake is read again by websockets, which takes its own limit from here when imported.
    os.environ["WEBSOCKETS_MAX_LINE_LENGTH"] = str(limits.HEADERS)
    with asyncio.Runner(loop_factory=lambda: new_loop(postgres=postgres)) as runner:
        runner.run(server.serve(listeners))


def new_loop(*, postgres: bool) -> asyncio.AbstractEventLoop:
    most = limits.connections_allowed()
    if sys.platform != "win32":
        import uvloop

        return bounded(uvloop.Loop, most)
    if postgres:  # psycopg cannot listen on the loop that Windows has by default.
        return bounded(asyncio.SelectorEventLoop, limits.CONNECTIONS_BY_SELECT)
    return bounded(asyncio.ProactorEventLoop, most)


def bounded(kind: Any, most: int) -> asyncio.AbstractEventLoop:
    """A loop of this kind, whose listeners have room for `most` connections between them."""
    crowd = Crowd(most)

    class Loop(kind):  # type: ignore[misc]
        async def create_server(
            self,
            protocol_factory: Callable[[], asyncio.Protocol],
            *,
            sock: socket.socket,
            backlog: int = 100,
            ssl: None = None,
        ) -> Listener:
            sock.setblocking(False)
            sock.listen(backlog)
            return Listener(sock, lambda: Connection(crowd, protocol_factory()))

    def sweep() -> None:
        loop.call_later(limits.SWEEP, sweep)
        crowd.sweep()

    loop: asyncio.AbstractEventLoop = Loop()
    sweep()
    return loop
