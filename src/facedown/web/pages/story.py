"""The story away from the table: earlier pages, one line to correct, and downloads."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response, StreamingResponse

from facedown.web import rates
from facedown.web.gate import wants_json
from facedown.web.pages.viewer import viewer_of
from facedown.web.render import when
from facedown.web.render.book import html, markdown
from facedown.web.render.book.pictures import illustrated
from facedown.web.render.live_page import LivePage
from facedown.web.site import TheSite

_PAGE = 100
_AHEAD = 80
_FORMATS = {"md": "text/markdown", "html": "text/html"}

router = APIRouter(prefix="/t/{code}")


@router.get("/story")
async def read_story(
    request: Request,
    site: TheSite,
    code: str,
    before: Annotated[int | None, Query(ge=0)] = None,
    at: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    """The page that ends `before` an entry, or the one round the entry that a search found."""
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    before = before if at is None else at + _AHEAD
    page = table.story(viewer.reader).page(before, _PAGE)
    drawn = LivePage(site, table, viewer)
    if wants_json(request):
        return JSONResponse({"entries": drawn.entries(page.entries), "earlier": page.earlier})
    story = drawn.story(page.entries)
    later = before if before is not None and before <= table.version else None
    return site.page(
        request, "earlier.html", code=table.code, viewer=viewer, story=story, page=page, later=later
    )


@router.get("/lines/{entry}")
async def edit_line(
    request: Request, site: TheSite, code: str, entry: Annotated[int, Path(ge=0)]
) -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    if viewer.covered:
        return site.redirect(f"/t/{table.code}")
    table.require_seat(viewer.token)
    if entry > table.version or not (line := table.story(viewer.reader).entry(entry)).removable:
        raise HTTPException(404)
    return site.page(
        request, "line.html", code=table.code, viewer=viewer, line=line, names=table.room.names
    )


@router.get("/story.{suffix}")
async def download(
    request: Request, site: TheSite, code: str, suffix: str, zone: str = ""
) -> Response:
    """The page's script names the zone. Failing that, the host's own is the likeliest."""
    if suffix not in _FORMATS:
        raise HTTPException(404)
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    site.rates.spend(rates.DOWNLOADS, rates.address(request))
    book = table.book(viewer.reader)
    if suffix == "html":
        pieces = html.pieces(book, site.templates(book.language), when.zone(zone))
    else:
        pieces = markdown.pieces(book, when.zone(zone))
    disposition = f'attachment; filename="facedown-{table.code}.{suffix}"'
    return StreamingResponse(
        illustrated(pieces, site.lobby.store, table.code),
        media_type=_FORMATS[suffix],
        headers={"content-disposition": disposition},
    )
