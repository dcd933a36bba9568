"""What every route shares: the lobby, the limits, the templates and the server's own address."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urlsplit

from fastapi import Depends
from jinja2 import Environment
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from facedown.engine.errors import Malformed
from facedown.engine.words import ENGLISH, Language, _
from facedown.settings import Settings
from facedown.tables.errors import NoSuchTable
from facedown.tables.lobby import Lobby
from facedown.tables.table import Table
from facedown.web import cookies, rates
from facedown.web.errors import TooFast
from facedown.web.render.plain_forms import Fields, refilled, stamped
from facedown.web.render.templating import environment
from facedown.web.sockets.courier import Courier

_LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_LONGEST_HOST = 260


class Site:
    def __init__(self, settings: Settings, lobby: Lobby, templates: Sequence[Path]) -> None:
        self.settings = settings
        self.lobby = lobby
        self.library = lobby.library
        self.rates = rates.Rates(on=settings.rate_limits)
        self.courier = Courier()
        self.root = urlsplit(settings.public_url or "").path
        """The sub-path under which the site is served, or nothing."""
        self._folders = templates
        self._templates: dict[Language, Environment] = {}

    def templates(self, language: Language = ENGLISH) -> Environment:
        if language not in self._templates:
            games = self.library.games
            self._templates[language] = environment(self.root, games, self._folders, language)
        return self._templates[language]

    async def find(self, connection: HTTPConnection, typed: str, token: str = "") -> Table:
        """Look a table up. An address that guesses too much finds only tables where it sits."""
        who = rates.address(connection)
        try:
            table = await self.lobby.find(typed)
        except NoSuchTable:
            self.rates.spend(rates.GUESSES, who)
            raise
        # After the wait, so that guesses sent all at once do not each find the allowance whole.
        if self.rates.used_up(rates.GUESSES, who) and not (
            table.seat_of(token) or cookies.seats(connection, table)
        ):
            raise TooFast(rates.GUESSES.refusal)
        return table

    def invitation(self, connection: HTTPConnection, code: str) -> str:
        """The table's link, at an address that other people's phones can reach."""
        url = connection.url
        if len(url.netloc) > _LONGEST_HOST:
            raise Malformed(_("That host name is longer than any real one."))
        nearby = self.settings.lan_url if url.hostname in _LOOPBACK else None
        seen = f"{'https' if url.is_secure else 'http'}://{url.netloc}"
        return f"{self.settings.public_url or nearby or seen}/t/{code}"

    def page(
        self, template: str, status: int = 200, refused: Fields = (), **context: Any
    ) -> HTMLResponse:
        """`refused` is a form to fill in again, as it was sent."""
        page = stamped(self.templates().get_template(template).render(context))
        return HTMLResponse(refilled(page, refused) if refused else page, status)

    def redirect(self, path: str) -> RedirectResponse:
        return RedirectResponse(self.root + path, 303)

    def remember(
        self, connection: HTTPConnection, response: Response, code: str, tokens: list[str]
    ) -> Response:
        public = self.settings.public_url or ""
        behind_tls = public.startswith(f"https://{connection.url.netloc}")
        secure = connection.url.is_secure or behind_tls
        cookies.keep(response, code, tokens, path=self.root or "/", secure=secure)
        return response


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
