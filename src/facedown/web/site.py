"""What every route shares: the lobby, the limits, the templates and the server's own address."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import quote, urlsplit

from fastapi import Depends
from jinja2 import Environment, TemplateError
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response

from facedown.alerts import Alerts
from facedown.engine.errors import Malformed
from facedown.engine.game import AnyGame
from facedown.engine.words import ENGLISH, Language, _
from facedown.keys import Keys
from facedown.settings import Settings
from facedown.tables.bookmarks import Bookmarks
from facedown.tables.codes import read_code
from facedown.tables.errors import NoSuchTable
from facedown.tables.glances import Glances
from facedown.tables.lobby import Lobby
from facedown.tables.pacing import aside
from facedown.tables.table import Table
from facedown.web import rates
from facedown.web.browsers import Browser
from facedown.web.cookies import Cookies
from facedown.web.errors import NoHostKey, TooFast
from facedown.web.host_key import HostKey
from facedown.web.languages import language_of
from facedown.web.render.plain_forms import Fields, refilled, stamped
from facedown.web.render.preview import Preview, preview
from facedown.web.render.templating import environment
from facedown.web.uploads import Uploads

_LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")
_LONGEST_HOST = 260
_IN_EVERY_TABLE = (
    "base.html",
    "invitation.html",
    "language.html",
    "pictures.html",
    "sprite.html",
    "story.html",
    "widgets.html",
)


class Site:
    def __init__(self, settings: Settings, lobby: Lobby, templates: Sequence[Path]) -> None:
        self.settings = settings
        self.lobby = lobby
        self.library = lobby.library
        self.rates = rates.Rates(on=settings.rate_limits)
        self.root = urlsplit(settings.public_url or "").path
        """The sub-path under which the site is served, or nothing."""
        self.cookies = Cookies(self.root)
        self.public_address = settings.public_url
        """Where anyone can reach us now, if anywhere. It can change: read it at each use."""
        self.host_key = HostKey(Keys(lobby.store.location))
        self.alerts = Alerts(settings, lobby, self._address_now)
        self.glances = Glances(lobby)
        self.bookmarks = Bookmarks(lobby.store)
        self.uploads = Uploads(self.rates)
        self._folders = templates
        self._templates: dict[Language, Environment] = {}
        self._drawable: set[tuple[str, Language]] = set()

    def templates(self, language: Language = ENGLISH) -> Environment:
        if language not in self._templates:
            games = self.library.games
            self._templates[language] = environment(self.root, games, self._folders, language)
        return self._templates[language]

    def browser(self, connection: HTTPConnection) -> Browser:
        if "browser" not in connection.scope:
            secure = self.is_secure(connection)
            connection.scope["browser"] = Browser(
                connection, self.lobby, self.cookies, secure=secure
            )
        known: Browser = connection.scope["browser"]
        return known

    async def find(self, connection: HTTPConnection, typed: str, token: str = "") -> Table:
        """Look a table up, and what this browser holds there.

        An address that guesses too much finds only tables where it sits, or has the key.
        """
        who, browser = rates.address(connection), self.browser(connection)
        try:
            await browser.recall(read_code(typed))
            table = await self.lobby.find(typed)
        except NoSuchTable:
            self.rates.spend(rates.GUESSES, who)
            raise
        # After the wait, so that guesses sent all at once do not each find the allowance whole.
        if self.rates.used_up(rates.GUESSES, who) and not (
            any(map(table.has_issued, (token, *browser.tokens(table))))
            or self._is_invited(connection, typed, table)
            or self.is_operator(connection)
        ):
            raise TooFast(rates.GUESSES.refusal)
        return table

    async def find_to_draw(self, connection: HTTPConnection, typed: str) -> Table:
        """As `find`. A game's first page may come before the warming, and then waits alone."""
        table = await self.find(connection, typed)
        game, language = table.seen_by(None).game.id, language_of(connection)
        if (game, language) in self._drawable:
            return table
        await aside(self._compile, self.templates(language), game)
        self._drawable.add((game, language))
        return await self.lobby.find(table.code)  # which may have moved on

    def _compile(self, templates: Environment, game: str) -> None:
        len(self.library.packs)
        for name in templates.list_templates():
            if name.startswith((f"{game}/", "table/", "board/", *_IN_EVERY_TABLE)):
                with suppress(TemplateError):  # It is raised again if the page needs it.
                    templates.get_template(name)

    def _is_invited(self, connection: HTTPConnection, typed: str, table: Table) -> bool:
        pasted = typed.partition("?k=")[2][: len(table.key)]
        keys = (connection.query_params.get("k"), pasted, *self.cookies.invitations(connection))
        return bool(table.key) and table.key in keys

    def let_in(self, connection: HTTPConnection, response: Response, table: Table) -> Response:
        """Give a browser with no seat the table's key, for its socket, polling and forms."""
        browser, who = self.browser(connection), rates.address(connection)
        needed = browser.is_navigating or self.rates.used_up(rates.GUESSES, who)
        if needed and table.key and not browser.seats(table):
            secure = self.is_secure(connection)
            self.cookies.add_invitation(connection, response, table.key, secure=secure)
        return response

    def sends_to_model(self, table: Table) -> bool:
        return bool(self.settings.narrator_url) and table.room.model_allowed

    def is_operator(self, connection: HTTPConnection) -> bool:
        """Whether this is the person at the server's terminal."""
        return self.host_key.is_held_by(connection)

    def may_open_tables(self, connection: HTTPConnection) -> bool:
        """A shared server is someone's own computer, whose disk strangers must not fill."""
        return not self.settings.share or self.is_operator(connection)

    def allow_new_table(self, connection: HTTPConnection) -> None:
        if not self.may_open_tables(connection):
            raise NoHostKey(
                _("Opening a table here needs the link that this server's terminal printed.")
            )
        self.rates.spend(rates.TABLES, rates.address(connection))

    def move_to(self, public_address: str | None) -> None:
        """Pages that are open get the new invitation."""
        if public_address != self.public_address:
            self.public_address = public_address
            for table in list(self.lobby.tables.values()):
                table.audience.refresh()

    def address_of(self, connection: HTTPConnection, code: str) -> str:
        """The table's page, at an address that other people's phones can reach."""
        return f"{self.public_address or self.nearby(connection)}/t/{code}"

    def invitation(self, nearby: str, table: Table) -> str:
        return f"{self.public_address or nearby}/t/{table.code}?k={table.key}"

    def preview(self, connection: HTTPConnection, game: AnyGame | None = None) -> Preview:
        """For the page that was asked for. Some apps open a card's link, so its query stays."""
        path, query = quote(connection.scope["path"]), connection.url.query
        address = self.public_address or self.nearby(connection)
        return preview(address, f"{path}?{query}" if query else path, game)

    def _address_now(self, once: str) -> str:
        """For a link that is sent to someone whose `nearby` address was `once` this."""
        return self.public_address or self.settings.lan_url or once

    def nearby(self, connection: HTTPConnection) -> str:
        """The best address that we have for this browser's friends, short of a public one."""
        url = connection.url
        if len(url.netloc) > _LONGEST_HOST:
            raise Malformed(_("That host name is longer than any real one."))
        lan = self.settings.lan_url if url.hostname in _LOOPBACK else None
        return lan or f"{'https' if url.is_secure else 'http'}://{url.netloc}"

    def is_secure(self, connection: HTTPConnection) -> bool:
        public = urlsplit(self.settings.public_url or "")
        host = connection.headers.get("host")
        behind_tls = public.scheme == "https" and host in (public.netloc, public.hostname)
        return connection.scope["scheme"] in ("https", "wss") or behind_tls

    def page(
        self,
        connection: HTTPConnection,
        template: str,
        status: int = 200,
        refused: Fields = (),
        **context: Any,
    ) -> HTMLResponse:
        """`refused` is a form to fill in again, as it was sent."""
        templates = self.templates(language_of(connection))
        page = stamped(templates.get_template(template).render(context))
        return HTMLResponse(refilled(page, refused) if refused else page, status)

    def redirect(self, path: str) -> RedirectResponse:
        return RedirectResponse(self.root + path, 303)


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]
