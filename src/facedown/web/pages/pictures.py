"""Pictures on a table's pages: showing one, and sending one by script or in a plain form."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext
from typing import NamedTuple

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile
from starlette.responses import JSONResponse, Response
from starlette.types import Message

from facedown.pictures.limits import MAX_UPLOAD
from facedown.settings import MAX_REQUEST
from facedown.tables.table import Table
from facedown.web.api.pictures import show
from facedown.web.errors import TooLarge
from facedown.web.pages.forms import FILE, posted
from facedown.web.pages.viewer import Viewer, viewer_of
from facedown.web.site import Site, TheSite
from facedown.web.uploads import brings_a_file

_PIECE = 256 * 1024
_MOST_FIELDS = 200

router = APIRouter(prefix="/t/{code}/pictures")


@router.post("", max_body_size=MAX_UPLOAD)
async def send_picture(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    token = viewer_of(site, request, table).token
    return JSONResponse({"picture": await site.uploads.take(table, token, request.stream())}, 201)


@router.get("/{picture}")
async def get_picture(
    request: Request, site: TheSite, code: str, picture: str, small: bool = False
) -> Response:
    table = await site.find(request, code)
    # An entry's HTML is shared by seats, so this address names none. The cookie is enough.
    viewer = viewer_of(site, request, table, whoever_holds_it=True)
    return await show(request, table, viewer.reader, picture, small=small)


class PostedMove(NamedTuple):
    """A move's form, which holds a picture's file if the page has no script to send it ahead."""

    fields: list[tuple[str, str]]
    file: UploadFile | None = None

    async def with_picture(self, site: Site, table: Table, token: str) -> list[tuple[str, str]]:
        if self.file is None:
            return self.fields
        picture = await site.uploads.take(table, token, _pieces(self.file))
        return [*self.fields, ("picture", picture)]


@asynccontextmanager
async def posted_move(request: Request, site: Site, viewer: Viewer) -> AsyncIterator[PostedMove]:
    """For a route that allows a large body, which only a seat's file may make use of."""
    if not (brings_a_file(request) and viewer.seat):
        yield PostedMove(await posted(_of_usual_size(request)))
        return
    large = int(request.headers.get("content-length", MAX_UPLOAD)) > MAX_REQUEST
    with site.uploads.counting(viewer.seat) if large else nullcontext():
        form = await request.form(max_files=1, max_fields=_MOST_FIELDS, max_part_size=MAX_REQUEST)
    try:
        fields = [(name, value) for name, value in form.multi_items() if isinstance(value, str)]
        if isinstance(file := form.get(FILE), UploadFile) and file.filename:
            # So that the same form with another file is no repeat.
            yield PostedMove([*fields, (FILE, f"{file.filename} {file.size}")], file)
        else:
            yield PostedMove(fields)
    finally:
        await form.close()


async def _pieces(file: UploadFile) -> AsyncIterator[bytes]:
    while piece := await file.read(_PIECE):
        yield piece


def _of_usual_size(request: Request) -> Request:
    size = 0

    async def receive() -> Message:
        nonlocal size
        message = await request.receive()
        if (size := size + len(message.get("body", b""))) > MAX_REQUEST:
            raise TooLarge
        return message

    return Request(request.scope, receive)
