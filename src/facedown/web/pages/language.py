"""Choosing a language, in place of the one that the browser asks for."""

from urllib.parse import urlsplit

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from facedown import languages
from facedown.engine.errors import Malformed
from facedown.engine.words import _, listed
from facedown.web.pages.forms import posted
from facedown.web.pages.tickets import tickets
from facedown.web.site import Site, TheSite

router = APIRouter()


@router.post("/language")
async def choose_language(request: Request, site: TheSite) -> Response:
    code = dict(await posted(request)).get("language", "")
    if code not in (names := languages.names()):
        known = listed(names.values(), "or")
        raise Malformed(_("Facedown does not speak that language. Choose {known}.", known=known))
    mine = await tickets(site, site.browser(request))
    alerted = [(t.table.code, s) for t in mine for s in t.seats if s in t.table.room.alerts]
    await site.alerts.speak(code, alerted)
    response = RedirectResponse(_back(site, request), 303)
    site.cookies.set_language(response, code)
    return response


def _back(site: Site, request: Request) -> str:
    """The page that the choice was made on. Only its path is kept, so it is never another site."""
    try:
        page = urlsplit(request.headers.get("referer", ""))
    except ValueError:
        return f"{site.root}/"
    path = "/" + page.path.lstrip("/\\") if page.path.strip("/") else f"{site.root}/"
    return f"{path}?{page.query}" if page.query else path
