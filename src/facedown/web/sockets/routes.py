"""Where the sockets are. They go round the HTTP middleware, which would cost each some memory."""

from starlette.routing import Router, WebSocketRoute
from starlette.types import Receive, Scope, Send

from facedown.web.site import Site
from facedown.web.sockets.api import ApiSocket
from facedown.web.sockets.page import PageSocket
from facedown.web.sockets.socket import Socket

SOCKETS: dict[str, type[Socket]] = {
    "/api/tables/{table}/live": ApiSocket,
    "/t/{table}/live": PageSocket,
}


class _Endpoint:
    def __init__(self, site: Site, kind: type[Socket]) -> None:
        self._site = site
        self._kind = kind

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._kind(self._site, send).run(scope, receive, send)


def router(site: Site) -> Router:
    routes = [WebSocketRoute(path, _Endpoint(site, kind)) for path, kind in SOCKETS.items()]
    return Router(routes, redirect_slashes=False)
