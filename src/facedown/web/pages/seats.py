"""Taking a seat, moving one to another phone or person, and deleting a table.

Every form here may be sent twice: its stamp makes the same token again, which the table has seen.
"""

from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.engine.words import _
from facedown.tables.codes import read_code, token_in
from facedown.tables.errors import NoSuchTable, WrongToken
from facedown.tables.table import Table
from facedown.web import errors, rates
from facedown.web.api.schemas import NewSeat
from facedown.web.pages.forms import STAMP, posted
from facedown.web.pages.invitation import invitation_page
from facedown.web.pages.viewer import viewer_of
from facedown.web.site import Site, TheSite

router = APIRouter(prefix="/t/{code}")


@router.post("/seats")
async def take_seat(request: Request, site: TheSite, code: str) -> Response:
    """A newcomer sits down, or the host adds a seat to a device that is passed round."""
    table, browser = await site.find(request, code), site.browser(request)
    typed, held = dict(await posted(request)), browser.seats(table)
    onward, name = site.redirect(f"/t/{table.code}"), typed.get("name", "")
    if held and "beside" not in typed:  # a second tap on Join
        return await browser.renew(onward)
    # One invitation gives one seat, whatever was changed between taps. A device may add several.
    token = browser.token_for(typed.get(STAMP), table.code, name if held else "")
    if table.has_ended(token):
        token = browser.token_for(None)
    try:
        site.rates.spend(rates.JOINS, rates.address(request))
        new = NewSeat(name=name, role=typed.get("role") or None)
        host = held.get(table.room.host or "", "") if held else None
        await table.sit(new.name, new.role, host, token)
    except errors.EXPECTED as error:
        if held:
            raise
        return await invitation_page(request, site, table, name=name, problem=errors.problem(error))
    return await browser.hold(onward, table, token)


@router.get("/link")
async def personal_link(request: Request, site: TheSite, code: str, given: str = "") -> Response:
    """One's own link, or that of a seat which this browser has `given` away."""
    table = await site.find(request, code)
    if not given:
        if (viewer := viewer_of(site, request, table)).covered:
            return site.redirect(f"/t/{table.code}")
        token = viewer.token
    elif site.cookies.holder(request) != request.query_params.get("seat"):
        return site.redirect(f"/t/{table.code}")  # The device has been passed on since.
    elif not (token := site.browser(request).gifts(table).get(given, "")):
        raise WrongToken(_("That seat has changed hands since, so there is no link to show."))
    return site.page(
        request,
        "link.html",
        code=table.code,
        name=table.room.names[table.require_seat(token)],
        link=f"{site.address_of(request, table.code)}/claim#{token}",
        fresh=bool(given),
    )


@router.post("/link")
async def hand_over(request: Request, site: TheSite, code: str) -> Response:
    table, browser = await site.find(request, code), site.browser(request)
    typed = dict(await posted(request))
    seat = typed.get("seat", "")
    fresh = browser.token_for(typed.get(STAMP), table.code, seat)
    if not table.has_issued(fresh):
        token = viewer_of(site, request, table).token
        site.rates.spend(rates.MOVES, table.require_seat(token))
        await table.hand_over(token, seat, fresh)
    query = urlencode({"given": seat, **request.query_params})
    return await browser.give(site.redirect(f"/t/{table.code}/link?{query}"), table, fresh)


@router.api_route("/claim", methods=["GET", "HEAD"])
async def claim_page(request: Request, site: TheSite, code: str) -> Response:
    """The token is in the link's fragment, which reaches no log and no chat app's preview."""
    with suppress(errors.TooFast):  # The token will show that this is no guess.
        await site.find(request, code)
    return site.page(request, "claim.html", code=read_code(code))


@router.post("/claim")
async def claim(request: Request, site: TheSite, code: str) -> Response:
    token = token_in(dict(await posted(request)).get("token", ""))
    table = await site.find(request, code, token)
    if table.seat_of(token) is None:
        return offer_seat(request, site, table, token)
    site.rates.spend(rates.JOINS, rates.address(request))
    return await site.browser(request).hold(site.redirect(f"/t/{table.code}"), table, token)


def offer_seat(request: Request, site: Site, table: Table, token: str) -> Response:
    """For a personal link whose token has reached us: its one button, or why it has none."""
    if table.seat_of(token):
        return site.page(request, "claim.html", code=table.code, token=token)
    dead = _("That link no longer works: its seat has since been given up or changed hands.")
    wrong = _("That is not a whole personal link for this table. Copy it again.")
    problem = errors.problem(WrongToken(dead if table.has_ended(token) else wrong))
    return site.page(request, "claim.html", problem.status, code=table.code, problem=problem)


@router.post("/delete")
async def delete_table(request: Request, site: TheSite, code: str) -> Response:
    with suppress(NoSuchTable):  # a second tap
        table = await site.find(request, code)
        await table.delete(viewer_of(site, request, table).token)
    return site.redirect("/")
