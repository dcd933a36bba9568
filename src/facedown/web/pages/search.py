"""Searching the story."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from starlette.background import BackgroundTask
from starlette.responses import Response

from facedown.engine.board import Pinner
from facedown.tables.pacing import Pace
from facedown.tables.story.entries import Page
from facedown.tables.story.matching import MAX_QUERY, terms_of
from facedown.tables.story.search import pins_holding
from facedown.web.pages.viewer import viewer_of
from facedown.web.render import when
from facedown.web.render.live_page import LivePage
from facedown.web.render.matches import with_matches
from facedown.web.site import TheSite

_PAGE = 20

router = APIRouter(prefix="/t/{code}")


@router.get("/search")
async def search(
    request: Request,
    site: TheSite,
    code: str,
    q: Annotated[str, Query(max_length=MAX_QUERY)] = "",
    before: Annotated[int | None, Query(ge=0)] = None,
) -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    index, terms = table.index(viewer.language), terms_of(q)
    page = Page(entries=[], earlier=None)
    if terms:
        page = await index.search(viewer.reader, terms, before, _PAGE)
    board = table.seen_by(viewer.seat).board.pins
    pins = pins_holding(board, terms) if terms and before is None else []
    drawn, pace, found = LivePage(site, table, viewer), Pace(), []
    for entry in reversed(page.entries):
        (html,) = drawn.entries([entry])
        found.append((entry, with_matches(html, terms)))
        await pace.keep()
    answer = site.page(
        request,
        "search.html",
        code=table.code,
        viewer=viewer,
        query=q if terms else "",
        limit=MAX_QUERY,
        pins=pins,
        onlooker=Pinner(seat=None),
        found=found,
        earlier=page.earlier,
        ago=when.ago,
    )
    answer.background = None if terms else BackgroundTask(index.prepare)
    return answer
