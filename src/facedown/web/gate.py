"""What every request passes first: the sub-path, the rate, its origin and its size."""

import re
from urllib.parse import urlsplit

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from facedown.engine.errors import Refused
from facedown.engine.words import plainly
from facedown.pictures.limits import MAX_UPLOAD
from facedown.settings import MAX_REQUEST
from facedown.tables.own_packs import MAX_SENT, PackTooLarge
from facedown.web import rates
from facedown.web.errors import CrossSite, PictureTooLarge, TooLarge, problem
from facedown.web.languages import language_of, negotiate
from facedown.web.site import Site
from facedown.web.uploads import brings_a_file

_POLICY = (
    b"default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    b"connect-src 'self'; manifest-src 'self'; worker-src 'self'; "
    b"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_FOR_PACKS = re.compile(r"/(api/tables|t)/[^/]+/packs")
_HEADERS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
]


class Gate:
    def __init__(self, site: Site, http: ASGIApp, sockets: ASGIApp) -> None:
        self.site = site
        self._http = http
        self._sockets = sockets

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._http(scope, receive, send)
        root = self.site.root
        if root and (scope["path"] + "/").startswith(root + "/"):  # unless the proxy stripped it
            scope["path"] = scope["path"].removeprefix(root) or "/"
        await negotiate(HTTPConnection(scope), self.site.cookies)
        if scope["type"] == "http":
            return await self._answer(scope, receive, send)
        try:
            self._check(HTTPConnection(scope))
        except Refused:
            return await send({"type": "websocket.close"})
        return await self._sockets(scope, receive, send)

    async def _answer(self, scope: Scope, receive: Receive, send: Send) -> None:
        # A page may show a hand, so it is never stored. Assets are checked on each use.
        caching = "no-cache" if scope["path"].startswith("/static/") else "no-store"

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *_HEADERS]
                MutableHeaders(scope=message).setdefault("cache-control", caching)
            await send(message)

        answer = self._http
        try:
            self._check(HTTPConnection(scope))
        except Refused as refusal:
            answer = apologise(self.site, HTTPConnection(scope), refusal)
        await answer(scope, receive, send_guarded)

    def _check(self, connection: HTTPConnection) -> None:
        self.site.rates.spend(rates.REQUESTS, rates.address(connection))
        if connection.scope.get("method") in ("GET", "HEAD"):
            return
        headers = connection.headers
        if (length := int(headers.get("content-length", 0))) > MAX_REQUEST:
            if _FOR_PACKS.fullmatch(connection.scope["path"]):
                if length > MAX_SENT:
                    raise PackTooLarge
            elif not brings_a_file(connection):
                raise TooLarge
            elif length > MAX_UPLOAD:
                raise PictureTooLarge
        if (origin := headers.get("origin")) is not None:
            public = urlsplit(self.site.public_address or "").netloc or None
            if origin.lower().partition("://")[2] not in (headers.get("host", "").lower(), public):
                raise CrossSite
        elif self.site.cookies.may_hold_seats(connection) and "authorization" not in headers:
            raise CrossSite


def wants_json(connection: HTTPConnection) -> bool:
    path, accepts = connection.scope["path"], connection.headers.get("accept", "")
    return path.startswith("/api/") or path == "/healthz" or accepts == "application/json"


def apologise(site: Site, connection: HTTPConnection, error: Exception) -> Response:
    """The answer to a request that failed: JSON for a program, a page for a person."""
    found = problem(error)
    response: Response
    if wants_json(connection):
        for_program = connection.scope["path"].startswith("/api/")
        language = language_of(connection)
        message = found.message if for_program else plainly(found.words, None, language)
        response = JSONResponse({"code": found.code, "message": message}, found.status)
    else:
        response = site.page(connection, "error.html", found.status, message=found.words)
    response.headers.update(getattr(error, "headers", None) or {})
    if found.status in (429, 503):
        response.headers["retry-after"] = "60" if found.status == 429 else "5"
    return response
