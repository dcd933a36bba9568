"""The JSON API for pictures."""

from fastapi import APIRouter, Request
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.responses import Response

from facedown.pictures.limits import MAX_UPLOAD
from facedown.tables.story.reader import SPECTATOR, Reader
from facedown.tables.table import Table
from facedown.web.api.routes import TheCaller
from facedown.web.api.routes import router as main
from facedown.web.site import TheSite

_FILE = {"schema": {"type": "string", "format": "binary"}}

router = APIRouter(responses=main.responses)


class NewPicture(BaseModel):
    picture: str


@router.post(
    "/api/tables/{table}/pictures",
    status_code=201,
    max_body_size=MAX_UPLOAD,
    openapi_extra={
        "requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}
    },
)
async def send_picture(request: Request, site: TheSite, caller: TheCaller) -> NewPicture:
    """The body is a JPEG, PNG, WebP, GIF or HEIC file. Give the id to a move, to show it."""
    caller.require_seat()
    return NewPicture(picture=await site.uploads.take(caller.table, caller.token, request.stream()))


@router.get(
    "/api/tables/{table}/pictures/{picture}",
    response_class=Response,
    responses={200: {"content": {"image/webp": _FILE}}},
)
async def get_picture(
    request: Request, caller: TheCaller, picture: str, small: bool = False
) -> Response:
    """For those who may read whatever shows it. To anyone else there is no such picture."""
    return await show(request, caller.table, Reader(seat=caller.seat()), picture, small=small)


async def show(request: Request, table: Table, reader: Reader, id: str, *, small: bool) -> Response:
    """A browser may keep a public picture, but must ask before each use. It keeps no secret one."""
    headers = {}
    if table.pictures.shows(SPECTATOR, id):
        headers = {"cache-control": "private, no-cache", "etag": '"small"' if small else '"large"'}
        if request.headers.get("if-none-match") == headers["etag"]:
            return Response(status_code=304, headers=headers)
    if (webp := await table.pictures.read(reader, id, small=small)) is None:
        raise HTTPException(404)
    return Response(webp, media_type="image/webp", headers=headers)
