"""Catching up: “Previously”, the list of chapters, and each chapter from its beginning."""

from typing import Annotated

from fastapi import APIRouter, Path, Query, Request
from starlette.exceptions import HTTPException
from starlette.responses import Response

from facedown.tables.pacing import Pace
from facedown.tables.story.entries import Entry, Story
from facedown.web.pages.viewer import viewer_of
from facedown.web.render import when
from facedown.web.render.live_page import LivePage
from facedown.web.site import TheSite

_PAGE = 100

router = APIRouter(prefix="/t/{code}")


@router.get("/previously")
async def previously(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find_to_draw(request, code)
    viewer = viewer_of(site, request, table)
    recap, page = table.recap(viewer.reader), LivePage(site, table, viewer)
    return site.page(
        request,
        "previously.html",
        code=table.code,
        viewer=viewer,
        seen=table.seen_by(None),
        threads=recap.threads,
        moments=[page.entries(moment) for moment in recap.moments],
        chapters=table.contents(),
        ago=when.ago,
    )


@router.get("/chapters/{number}")
async def read_chapter(
    request: Request,
    site: TheSite,
    code: str,
    number: Annotated[int, Path(ge=1)],
    after: Annotated[int, Query(ge=-1)] = -1,
) -> Response:
    table = await site.find_to_draw(request, code)
    viewer, chapters = viewer_of(site, request, table), table.contents()
    if number > len(chapters):
        raise HTTPException(404)
    chapter = chapters[number - 1]
    rest = range(max(chapter.versions.start, after + 1), chapter.versions.stop)
    entries = await _first(table.story(viewer.reader), rest, _PAGE + 1)
    return site.page(
        request,
        "chapter.html",
        code=table.code,
        viewer=viewer,
        chapter=chapter,
        chapters=chapters,
        story=LivePage(site, table, viewer).story(entries[:_PAGE]),
        later=entries[_PAGE - 1].id if len(entries) > _PAGE else None,
        ago=when.ago,
    )


async def _first(story: Story, versions: range, count: int) -> list[Entry]:
    """Any number of moves may add no line, so other tables get their turn meanwhile."""
    found, pace = list[Entry](), Pace()
    for entry in map(story.entry, versions):
        if not (entry.empty or entry.undone):
            found.append(entry)
        if len(found) == count:
            break
        await pace.keep()
    return found
