"""The seats that a browser holds.

Its one cookie is a secret. The database has its tokens, sealed with that secret and filed under a
hash of it, so that neither the database nor a backup opens any seat.
"""

import time
from base64 import urlsafe_b64encode
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hmac import digest
from typing import TYPE_CHECKING

from starlette.requests import HTTPConnection
from starlette.responses import Response

from facedown.engine.base import Seat
from facedown.storage import StorageError
from facedown.storage.holdings import Holding, Holdings
from facedown.tables.codes import derived_token, hashed, new_token
from facedown.tables.glance import Glance
from facedown.tables.lobby import Lobby
from facedown.tables.table import Table
from facedown.web.cookies import Cookies

if TYPE_CHECKING:
    from cryptography.fernet import Fernet

_MOST_COOKIES = 200
"""More than any browser keeps for one host."""
_CLEARED_AT_ONCE = 20
"""Cookies. A proxy such as nginx refuses an answer with over 4 KB of headers."""


class Browser:
    """One browser, for the length of one request."""

    def __init__(
        self, connection: HTTPConnection, lobby: Lobby, cookies: Cookies, *, secure: bool
    ) -> None:
        self.is_navigating = "text/html" in connection.headers.get("accept", "")
        """Rather than being a program, or a page's script."""
        self._cookies = cookies
        self._secure = secure
        self._stored = Holdings(lobby.store)
        self._secret = cookies.secret(connection)
        self._known = self._secret is not None
        self._in_cookies = cookies.tables(connection)
        self._held: dict[str, list[str]] = {}
        self._given: dict[str, list[str]] = {}
        self._met: dict[str, Table | Glance] = {}

    # Looking

    async def recall(self, code: str | None = None) -> None:
        """Read what it holds at one table, or at all of them."""
        if self._secret is None:
            return
        self._held, self._given = {}, {}
        for holding in await self._stored.of(hashed(self._secret), code):
            token = self._seal().decrypt(holding.sealed).decode()
            kept = self._given if holding.given else self._held
            kept.setdefault(holding.table, []).append(token)

    def tokens(self, table: Table | Glance) -> list[str]:
        """Good or not. The table must have come from `Site.find` or `codes`."""
        self._met[table.code] = table
        return [*self._held.get(table.code, ()), *self._in_cookies.get(table.code, ())]

    def seats(self, table: Table | Glance) -> dict[Seat, str]:
        return _good(table, self.tokens(table))

    def gifts(self, table: Table) -> dict[Seat, str]:
        """The seats that it has handed over, with the tokens that it made for them."""
        return _good(table, self._given.get(table.code, ()))

    def has_lost_a_seat(self, table: Table) -> bool:
        return any(map(table.has_ended, self.tokens(table)))

    async def codes(self) -> set[str]:
        """Every table where it may have a seat. A cookie's table may be another server's."""
        await self.recall()
        return {*list(self._in_cookies)[:_MOST_COOKIES], *self._held}

    # Keeping

    def token_for(self, stamp: str | None, *purpose: str) -> str:
        """A new token, but the same one if a form with this stamp is sent again."""
        if self._secret is None:
            # With its first answer lost, the stamp is all that shows it to be the same browser.
            self._secret = derived_token(stamp, "browser") if stamp else new_token()
        return derived_token(self._secret, stamp, *purpose) if stamp else new_token()

    async def hold(self, response: Response, table: Table, token: str) -> Response:
        try:
            await self._keep([(table.code, token)])
        except StorageError:  # The seat is theirs, and a full disk must not cost them it.
            tokens = [*self.seats(table).values(), token]
            self._cookies.set_table(response, table.code, tokens, secure=self._secure)
            return response
        return await self.renew(response)

    async def give(self, response: Response, table: Table, token: str) -> Response:
        await self._keep([(table.code, token)], given=True)
        return await self.renew(response)

    async def renew(self, response: Response) -> Response:
        """Set its cookie afresh, and take over from the cookies of the tables that it has met."""
        old = {
            code: tokens
            for code, table in self._met.items()
            if (tokens := list(filter(table.has_issued, self._in_cookies.get(code, ()))))
        }
        if not (self._secret or old or self.is_navigating):
            return response
        self._secret = self._secret or new_token()
        self._cookies.set_secret(response, self._secret, secure=self._secure)
        if self._known or self.is_navigating:
            with suppress(StorageError):
                await self._fold(response, old)
        return response

    async def _fold(self, response: Response, old: dict[str, list[str]]) -> None:
        new = [(c, token) for c in old for token in old[c] if token not in self._held.get(c, ())]
        await self._keep(new)
        if self._known:  # Not until the browser has shown that it keeps its secret.
            for code in list(old)[:_CLEARED_AT_ONCE]:
                self._cookies.set_table(response, code, [], secure=self._secure)

    async def _keep(self, tokens: Sequence[tuple[str, str]], *, given: bool = False) -> None:
        self._secret = self._secret or new_token()
        browser = hashed(self._secret)
        new = [
            Holding(code, hashed(token), browser, self._sealed(token), given, time.time())
            for code, token in tokens
        ]
        if new:
            await self._stored.keep(new)

    def _sealed(self, token: str) -> str:
        return self._seal().encrypt(token.encode()).decode()

    def _seal(self) -> "Fernet":
        from cryptography.fernet import Fernet

        return Fernet(urlsafe_b64encode(digest(str(self._secret).encode(), b"seal", "sha256")))


def _good(table: Table | Glance, tokens: Iterable[str]) -> dict[Seat, str]:
    return {seat: token for token in tokens if (seat := table.seat_of(token))}
