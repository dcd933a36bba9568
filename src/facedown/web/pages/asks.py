"""Asking for one's seat back from a new browser, waiting for the answer, and giving one."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.engine.base import Seat
from facedown.tables.codes import hashed
from facedown.tables.errors import WrongToken
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import asks
from facedown.tables.rules.people.names import likeness
from facedown.tables.table import Table
from facedown.web import errors, rates
from facedown.web.gate import wants_json
from facedown.web.pages.forms import STAMP, posted
from facedown.web.pages.invitation import invitation_page, own_asks
from facedown.web.pages.viewer import viewer_of
from facedown.web.site import Site, TheSite

router = APIRouter(prefix="/t/{code}")


@router.post("/ask")
async def ask(request: Request, site: TheSite, code: str) -> Response:
    """By name, since a locked table lists nobody. The server's operator need not wait."""
    table, browser = await site.find(request, code), site.browser(request)
    typed, onward = dict(await posted(request)), site.redirect(f"/t/{table.code}/ask")
    name = typed.get("was", "")
    seat = _seat_called(table, name)
    token = browser.token_for(typed.get(STAMP), table.code, "ask", seat)
    operator, waiting = site.is_operator(request), asks.waiting(table.room)
    asked = any(each.seat == seat and each in waiting for each in own_asks(request, site, table))
    if browser.seats(table) or (asked and not operator):
        return await browser.renew(onward)
    try:
        if operator:
            await table.note(lambda draft: asks.give_back(draft, None, seat, hashed(token)))
        else:
            site.rates.spend(rates.ASKS, rates.address(request))
            await table.note(lambda draft: asks.ask(draft, seat, hashed(token)))
    except errors.EXPECTED as error:
        problem = errors.problem(error)
        return await invitation_page(request, site, table, name=name, problem=problem, asking=True)
    return await browser.hold(onward, table, token)


@router.get("/ask")
async def wait(request: Request, site: TheSite, code: str) -> Response:
    """The page's script asks for JSON, and gets 204 while there is no news."""
    table = await site.find(request, code)
    if site.browser(request).seats(table) or site.is_operator(request):
        return site.redirect(f"/t/{table.code}")
    own = own_asks(request, site, table)
    waiting = [each for each in own if each in asks.waiting(table.room)]
    if waiting and wants_json(request):
        return Response(status_code=204)
    if not waiting:
        said_no = bool(own) and own[-1].refused
        return site.page(request, "unanswered.html", code=table.code, said_no=said_no)
    seat = waiting[-1].seat
    return site.page(
        request,
        "asking.html",
        code=table.code,
        name=table.room.names[seat],
        number=waiting[-1].number,
        alone=not table.room.locked and table.seen_by(None).owned == {seat},
    )


@router.post("/answer")
async def answer(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    typed, tokens = dict(await posted(request)), site.browser(request).seats(table).values()
    operator = site.is_operator(request)

    def decide(draft: Draft) -> None:
        seats = [seat for seat in map(table.seat_of, tokens) if seat]
        if not (seats or operator):
            raise WrongToken
        id = typed.get("grant") or typed.get("refuse", "")
        asks.answer(draft, seats or None, id, granted="grant" in typed)

    await table.note(decide)
    return site.redirect(f"/t/{table.code}{_query(request, site, table)}")


def _query(request: Request, site: Site, table: Table) -> str:
    return viewer_of(site, request, table).query if site.browser(request).seats(table) else ""


def _seat_called(table: Table, name: str) -> Seat:
    room = table.room
    return next((seat for seat in room.seats if likeness(room.names[seat]) == likeness(name)), "")
