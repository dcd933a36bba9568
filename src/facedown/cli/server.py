"""uvicorn, set up for many small sockets that anyone on the internet may open."""

import asyncio
import gc
import signal
import socket
from collections.abc import Callable, Coroutine
from contextlib import suppress
from copy import deepcopy
from functools import partial
from typing import TYPE_CHECKING, Any

import uvicorn
from starlette.types import ASGIApp
from uvicorn.config import LOGGING_CONFIG

from facedown.cli.banner import say
from facedown.cli.network import trusted
from facedown.games import GAMES
from facedown.settings import MAX_REQUEST, Settings
from facedown.storage import Store
from facedown.web.app import create_app
from facedown.web.connections.loop import serve
from facedown.web.inlet import Inlet

if TYPE_CHECKING:
    from facedown.cli.sharing import Sharing

_Chore = Callable[[], Coroutine[None, None, None]]


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, greeting: str, chore: _Chore | None) -> None:
        super().__init__(config)
        self._greeting = greeting
        self._chore = chore
        self._task: asyncio.Task[None] | None = None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What exists by now lasts for good, so no later collection need walk through it.
        gc.freeze()
        # Every table waits for a collection, so make the frequent ones short. A full one must
        # still come, since tables and sockets that have gone wait for it.
        gc.set_threshold(10_000, 1, 100)
        say(self._greeting)
        if self._chore:
            self._task = asyncio.create_task(self._chore())

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if self._task:
            self._task.cancel()
            with suppress(asyncio.CancelledError):
                await self._task


def run(
    settings: Settings,
    store: Store,
    listener: socket.socket,
    sharing: "Sharing | None",
    greeting: str,
) -> None:
    """Serve until told to stop."""
    gate = create_app(settings, store, GAMES)
    app: ASGIApp = gate
    listeners, chore = [listener], None
    if sharing:
        app = Inlet(gate.site, sharing.inlet.getsockname(), gate)
        listeners, chore = [listener, sharing.inlet], partial(sharing.run, gate.site)
    config = uvicorn.Config(
        app,
        lifespan="on",
        ws="websockets-sansio",
        ws_max_size=MAX_REQUEST,
        ws_per_message_deflate=False,
        # Paths hold table codes and personal links, so no request is logged.
        access_log=False,
        log_level="warning",
        log_config=_logging(),
        server_header=False,
        forwarded_allow_ips=trusted(settings.trusted_proxies),
        timeout_graceful_shutdown=2,
    )
    # uvicorn raises the signal again once it has stopped, and the store has yet to be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        serve(_Server(config, greeting, chore), listeners, postgres=store.shared)


def _logging() -> dict[str, Any]:
    config = deepcopy(LOGGING_CONFIG)
    config["loggers"]["facedown"] = {"handlers": ["default"], "level": "INFO"}
    return config
