"""The JSON API."""

from typing import Annotated, Any

from fastapi import APIRouter, Body, Depends, Header, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.responses import Response

from facedown import languages
from facedown.engine.base import Seat
from facedown.engine.codec import to_json
from facedown.engine.frozen import Frozen
from facedown.engine.words import _, sentences
from facedown.tables.errors import WrongToken
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.story.entries import MAX_PAGE
from facedown.tables.story.matching import MAX_QUERY, terms_of
from facedown.tables.story.reader import Reader
from facedown.tables.table import Table
from facedown.web import rates
from facedown.web.api import schemas as m
from facedown.web.api.standing import standing
from facedown.web.site import TheSite

_ERRORS = {
    401: "A wrong token, or a locked table",
    403: "Sent from another site, or without the host's key",
    404: "No such table",
    409: "Against the rules",
    413: "Too large",
    422: "Malformed",
    429: "Too fast",
    503: "The database is out of reach",
}
# By name: given the model, FastAPI would build it again for every status of every route.
_ERROR = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
_HOW_TO_SEND = _("Send it as “Authorization: Bearer TOKEN”.")

router = APIRouter(
    responses={status: {"content": _ERROR, "description": why} for status, why in _ERRORS.items()}
)


class Caller(Frozen):
    table: Table
    token: str
    """Empty for a spectator."""

    def seat(self) -> Seat | None:
        """Who is looking: a seat, or a spectator if the table admits them."""
        if not self.token:
            self.table.require_open()
            return None
        seat = self.table.require_seat(self.token)
        self.table.audience.visit([seat])
        return seat

    def require_seat(self) -> Seat:
        if not self.token:
            raise WrongToken(
                sentences(_("That needs a seat's token, and none was sent."), _HOW_TO_SEND)
            )
        return self.table.require_seat(self.token)


async def _caller(
    request: Request,
    site: TheSite,
    table: str,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))],
) -> Caller:
    token = bearer.credentials if bearer else ""
    found = await site.find(request, table, token)
    if not token and "authorization" in request.headers:
        raise WrongToken(
            sentences(_("The Authorization header holds no Bearer token."), _HOW_TO_SEND)
        )
    if not token and len(held := site.browser(request).seats(found)) == 1:
        (token,) = held.values()
    return Caller(table=found, token=token)


TheCaller = Annotated[Caller, Depends(_caller)]


@router.get("/healthz")
async def health(site: TheSite) -> dict[str, str]:
    """Answers 200 while the database does."""
    await site.lobby.store.ping()
    return {"status": "ok"}


@router.post("/api/tables", status_code=201)
async def open_table(request: Request, site: TheSite, new: m.NewTable) -> m.Admission:
    """Open a table. Its first seat is the host."""
    site.allow_new_table(request)
    game = site.library.game(new.game)
    rules = game.improv.rules_for(new.length) if game.improv and new.length else {}
    options = game.read_options({**rules, **(new.options or {})})
    language = languages.best([new.language or ""])
    table, seat, token = await site.lobby.open(
        game, options, new.name, new.role, language=language, length=new.length or "usual"
    )
    return m.Admission(table=table.code, seat=seat, token=token)


@router.get("/api/tables/{table}", response_model=m.Standing)
async def look(caller: TheCaller) -> Response:
    """What this token's seat sees and can do. Without a token, what a spectator sees."""
    return _standing(caller.table, caller.seat())


@router.delete("/api/tables/{table}", status_code=204)
async def delete_table(caller: TheCaller) -> None:
    """Delete the table and its story for good. Host only."""
    caller.require_seat()
    await caller.table.delete(caller.token)


@router.post("/api/tables/{table}/seats", status_code=201)
async def take_seat(request: Request, site: TheSite, table: str, new: m.NewSeat) -> m.Admission:
    """Sit down, and join the game."""
    found = await site.find(request, table)
    site.rates.spend(rates.JOINS, rates.address(request))
    seat, token = await found.sit(new.name, new.role)
    return m.Admission(table=found.code, seat=seat, token=token)


@router.get("/api/tables/{table}/seats")
async def list_seats(site: TheSite, caller: TheCaller) -> m.Seats:
    """Who sits here, and who is present."""
    seen = caller.table.seen_by(caller.seat())
    room = seen.room
    sitters = [
        m.Sitter(
            seat=seat,
            name=room.names[seat],
            role=seen.view.roles.get(seat),
            host=seat == room.host,
            stand_in=seat in room.stand_ins,
            present=seat in caller.table.audience.present,
            awaited=seat in seen.awaited,
            portrait=seen.portraits[seat].picture if seat in seen.portraits else None,
            writing=seat in caller.table.writing & room.stand_ins,
        )
        for seat in room.seats
    ]
    return m.Seats(locked=room.locked, model=site.sends_to_model(caller.table), seats=sitters)


@router.post("/api/tables/{table}/seats/{seat}/token", status_code=201)
async def hand_over_seat(site: TheSite, caller: TheCaller, seat: Seat) -> m.Admission:
    """End a seat's token and get its new one, to give to someone. Its owner or the host only."""
    site.rates.spend(rates.MOVES, caller.require_seat())
    token = await caller.table.hand_over(caller.token, seat)
    return m.Admission(table=caller.table.code, seat=seat, token=token)


@router.post("/api/tables/{table}/moves", response_model=m.Standing)
async def make_move(
    site: TheSite,
    caller: TheCaller,
    move: Annotated[dict[str, Any], Body()],
    idempotency_key: Annotated[m.RequestId | None, Header()] = None,
) -> Response:
    """Make a move. It is on disk before this answers. A repeated key does nothing again."""
    table = caller.table
    seat = caller.require_seat()
    site.rates.spend(rates.MOVES, seat)
    at_the_board = move.get("type") in ("pin", "change_pin", "unpin")
    known = None if at_the_board else table.board_view(Reader(seat=seat))
    receipt = await table.move(caller.token, move, request=idempotency_key)
    if signer := receipt.signature.seat:
        table.audience.visit([signer])
    return _standing(table, seat, known)


@router.get("/api/tables/{table}/log")
async def read_log(
    caller: TheCaller,
    before: Annotated[int | None, Query(ge=0)] = None,
    limit: Annotated[int, Query(ge=1, le=MAX_PAGE)] = 50,
    q: Annotated[
        str, Query(max_length=MAX_QUERY, description="Only entries with these words.")
    ] = "",
) -> m.Log:
    """The newest page of the story, or the one that ends before an entry's `id`."""
    story = caller.table.story(Reader(seat=caller.seat()))
    if terms := terms_of(q):
        page = await caller.table.index(story.reader.language).search(
            story.reader, terms, before, limit
        )
    else:
        page = story.page(before, limit)
    names = caller.table.room.names  # which a long search may have seen change
    entries = [m.log_entry(entry, names, story.reader.language) for entry in page.entries]
    return m.Log(entries=entries, earlier=page.earlier)


def _standing(table: Table, seat: Seat | None, known: BoardView | None = None) -> Response:
    return Response(to_json(standing(table.seen_by(seat), known)), media_type="application/json")
