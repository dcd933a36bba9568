"""Puts the web application together."""

import asyncio
import logging
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response

from facedown import packs
from facedown.bots.stand_ins import StandIns
from facedown.bots.voice import Voice
from facedown.engine.dealer import Dealer
from facedown.engine.game import AnyGame
from facedown.settings import MAX_REQUEST, Settings
from facedown.storage import Store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.peers import Peers
from facedown.web import errors
from facedown.web.api import alerts as alerts_api
from facedown.web.api import openapi
from facedown.web.api import packs as packs_api
from facedown.web.api import pictures as pictures_api
from facedown.web.api import routes as api
from facedown.web.assets import Assets
from facedown.web.gate import Gate, apologise
from facedown.web.pages import (
    alerts,
    asks,
    board,
    chapters,
    home,
    host,
    language,
    passing,
    pictures,
    reference,
    search,
    seats,
    story,
    table,
)
from facedown.web.pages import packs as own_packs_page
from facedown.web.site import Site
from facedown.web.sockets import routes as sockets
from facedown.web.warming import warm_up

PAGES = (
    home.router,
    host.router,
    language.router,
    table.router,
    seats.router,
    asks.router,
    passing.router,
    story.router,
    own_packs_page.router,
    pictures.router,
    search.router,
    board.router,
    chapters.router,
    reference.router,
    alerts.router,
)

log = logging.getLogger("facedown")


def create_app(
    settings: Settings,
    store: Store,
    games: Mapping[str, AnyGame],
    templates: Sequence[Path] = (),
    dealer: Dealer | None = None,
) -> Gate:
    """The server, for these games. `templates` are further folders with a folder for each game."""
    own_packs, problems = packs.read_folder(settings.packs)
    for problem in problems:
        log.warning("A pack was left out. %s", problem)
    lobby = Lobby(store, Library(games=games, packs=packs.OnOffer(own_packs)), dealer)
    site = Site(settings, lobby, templates)
    return Gate(site, _http(site), sockets.router(site))


def _http(site: Site) -> FastAPI:
    app = FastAPI(
        title="Facedown",
        version=version("facedown"),
        lifespan=partial(_running, site),
        docs_url=None,  # both load their scripts from another site
        redoc_url=None,
        redirect_slashes=False,
        max_body_size=MAX_REQUEST,
        strict_content_type=False,
        servers=[{"url": site.root}] if site.root else None,
        telemetry={"tracing": False, "metrics": False, "logs": False},
    )
    app.state.site = site
    app.add_middleware(GZipMiddleware, compresslevel=6)
    app.include_router(api.router)
    app.include_router(alerts_api.router)
    app.include_router(packs_api.router)
    app.include_router(pictures_api.router)
    for pages in PAGES:
        app.include_router(pages, include_in_schema=False)
    app.mount("/static", Assets())
    openapi.describe_moves(app, site.library.games.values())

    async def on_error(request: Request, error: Exception) -> Response:
        return apologise(site, request, error)

    for kind in errors.EXPECTED:
        app.add_exception_handler(kind, on_error)
    return app


def _voice(site: Site) -> Voice:
    if site.settings.narrator_url is None:
        return Voice()
    from facedown.voice import Speaker

    return Speaker(site.settings, site.lobby)


@asynccontextmanager
async def _running(site: Site, _: FastAPI) -> AsyncIterator[None]:
    lobby, stand_ins = site.lobby, StandIns(site.settings.bot_pace, _voice(site))
    lobby.observers.append(stand_ins.on_change)
    chores = [
        asyncio.create_task(lobby.keep_house()),
        asyncio.create_task(warm_up(site)),
        asyncio.create_task(site.alerts.run()),
        asyncio.create_task(site.bookmarks.keep()),
    ]
    if lobby.store.shared:
        chores.append(asyncio.create_task(Peers(lobby).follow()))
    yield
    await stand_ins.rest()
    for chore in chores:
        chore.cancel()
    await asyncio.wait(chores)
    await site.bookmarks.write()
