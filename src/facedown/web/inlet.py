"""Visitors who come through the tunnel, which feeds a listener that nothing else uses.

A relay may pass on whatever a visitor typed, so none of their `X-Forwarded-…` headers is believed.
"""

import re
import secrets

from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from facedown.web import rates
from facedown.web.site import Site

_COOKIE = "facedown_guest"
_DIGITS = 3
"""Enough to keep a party's allowances apart, and too few to fill memory or follow anyone."""
_NUMBER = re.compile(f"[0-9a-f]{{{_DIGITS}}}")


class Inlet:
    """Gives each visitor the scheme that their browser sees, and a number for an address."""

    def __init__(self, site: Site, listener: tuple[str, int], app: ASGIApp) -> None:
        self._site = site
        self._listener = listener
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("server") != self._listener:
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        plain = "ws" if scope["type"] == "websocket" else "http"
        scope["scheme"] = f"{plain}s" if self._is_secure(connection) else plain
        number = connection.cookies.get(_COOKIE, "")
        if not _NUMBER.fullmatch(number):
            number = secrets.token_hex(_DIGITS)[:_DIGITS]
            send = _setting(f"{_COOKIE}={number}; Path=/; HttpOnly; SameSite=lax", send)
        scope["client"] = (rates.GUEST + number, 0)
        return await self._app(scope, receive, send)

    def _is_secure(self, connection: HTTPConnection) -> bool:
        """Some relays answer plain HTTP too, where a browser would drop a secure cookie."""
        on_plain_page = connection.headers.get("origin", "").startswith("http://")
        return not (on_plain_page or (self._site.public_address or "").startswith("http://"))


def _setting(cookie: str, send: Send) -> Send:
    async def send_with_cookie(message: Message) -> None:
        if message["type"] == "http.response.start":
            message["headers"] = [*message["headers"], (b"set-cookie", cookie.encode())]
        await send(message)

    return send_with_cookie
