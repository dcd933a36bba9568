"""The link that the terminal prints, which gives a browser the host's key."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.engine.words import _
from facedown.tables.codes import read_code
from facedown.web.errors import NoHostKey
from facedown.web.site import TheSite

router = APIRouter()


@router.get("/host")
async def take_key(request: Request, site: TheSite, key: str = "", table: str = "") -> Response:
    if not site.host_key.fits(key.strip()):
        raise NoHostKey(
            _("That is not the link that this server's terminal printed. Copy it again, whole.")
        )
    response = site.redirect(f"/t/{read_code(table)}" if table else "/")
    site.host_key.give(response, path=site.root or "/", secure=site.is_secure(request))
    return response
