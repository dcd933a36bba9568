"""The packs that a table may play with, and adding one of its own."""

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field
from starlette.responses import JSONResponse, Response

from facedown.tables import own_packs
from facedown.tables.library import OWN
from facedown.tables.rules.bots.packs import require_chooser
from facedown.tables.table import Table
from facedown.web import rates
from facedown.web.api.routes import TheCaller
from facedown.web.api.routes import router as main
from facedown.web.site import TheSite

_BODY = {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}

router = APIRouter(prefix="/api/tables/{table}/packs", responses=main.responses)


class PackOnOffer(BaseModel):
    pack: str = Field(description="What `choose_pack` takes.")
    title: str
    blurb: str
    language: str
    own: bool = Field(description="It was added to this table.")
    in_use: bool


class Packs(BaseModel):
    packs: list[PackOnOffer]


@router.get("")
async def list_packs(caller: TheCaller) -> Packs:
    """Those that suit the game, the table's language first. Narrator or host only."""
    require_chooser(caller.table.draft(), caller.require_seat())
    return Packs(packs=_on_offer(caller.table))


@router.post(
    "",
    status_code=201,
    max_body_size=own_packs.MAX_SENT,
    response_model=PackOnOffer,
    openapi_extra={"requestBody": _BODY},
)
async def add_pack(request: Request, site: TheSite, caller: TheCaller) -> PackOnOffer | Response:
    """Keep the pack that is the body with this table, and play with it. Narrator or host only."""
    caller.require_seat()
    site.rates.spend(rates.PACKS, rates.address(request))
    text = own_packs.text_of(await request.body())
    try:
        id = await own_packs.add_pack(caller.table, caller.token, text)
    except own_packs.Unusable as bad:
        message = " ".join((bad.message, *bad.problems[:1]))
        return JSONResponse({"code": bad.code, "message": message, "problems": bad.problems}, 422)
    return next(offered for offered in _on_offer(caller.table) if offered.pack == id)


def _on_offer(table: Table) -> list[PackOnOffer]:
    room, game = table.room, table.seen_by(None).game
    return [
        PackOnOffer(
            pack=id,
            title=pack.title,
            blurb=pack.blurb,
            language=pack.language,
            own=id.startswith(OWN),
            in_use=id == room.pack,
        )
        for id, pack in table.library.on_offer(game, room.language).items()
    ]
