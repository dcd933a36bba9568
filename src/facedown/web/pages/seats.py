"""Taking a seat, moving one to another phone or person, and deleting a table."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.tables.table import Table
from facedown.web import cookies, errors, rates
from facedown.web.api.schemas import NewSeat
from facedown.web.pages.forms import posted
from facedown.web.pages.viewer import viewer_of
from facedown.web.site import Site, TheSite

router = APIRouter(prefix="/t/{code}")


def invitation_page(
    site: Site,
    table: Table,
    *,
    lost_seat: bool = False,
    name: str = "",
    problem: errors.Problem | None = None,
) -> Response:
    return site.page(
        "invitation.html",
        problem.status if problem else 200,
        code=table.code,
        seen=table.seen_by(None),
        lost_seat=lost_seat,
        name=name,
        problem=problem,
    )


@router.post("/seats")
async def take_seat(request: Request, site: TheSite, code: str) -> Response:
    """A newcomer sits down, or the host adds a seat to a device that is passed round."""
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    typed = dict(await posted(request))
    if viewer.held and "beside" not in typed:  # a second tap on Join
        return site.redirect(f"/t/{table.code}")
    try:
        site.rates.spend(rates.JOINS, rates.address(request))
        new = NewSeat(name=typed.get("name", ""), role=typed.get("role") or None)
        _, token = await table.sit(new.name, new.role, viewer.token if viewer.held else None)
    except errors.EXPECTED as error:
        if viewer.held:
            raise
        problem = errors.problem(error)
        return invitation_page(site, table, name=typed.get("name", ""), problem=problem)
    response = site.redirect(f"/t/{table.code}")
    return site.remember(request, response, table.code, [*viewer.held.values(), token])


@router.get("/link")
async def personal_link(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    return _link_page(site, request, table, viewer_of(site, request, table).token, fresh=False)


@router.post("/link")
async def hand_over(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    site.rates.spend(rates.MOVES, table.require_seat(viewer.token))
    token = await table.hand_over(viewer.token, dict(await posted(request)).get("seat", ""))
    return _link_page(site, request, table, token, fresh=True)


@router.api_route("/claim", methods=["GET", "HEAD"])
async def claim_page(request: Request, site: TheSite, code: str) -> Response:
    """The token is in the link's fragment, which reaches no log and no chat app's preview."""
    return site.page("claim.html", code=(await site.find(request, code)).code)


@router.post("/claim")
async def claim(request: Request, site: TheSite, code: str) -> Response:
    token = dict(await posted(request)).get("token", "").strip().rpartition("#")[2]
    table = await site.find(request, code, token)
    held = cookies.seats(request, table) | {table.require_seat(token): token}
    response = site.redirect(f"/t/{table.code}")
    return site.remember(request, response, table.code, list(held.values()))


@router.post("/delete")
async def delete_table(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    await table.delete(viewer_of(site, request, table).token)
    return site.remember(request, site.redirect("/"), table.code, [])


def _link_page(site: Site, request: Request, table: Table, token: str, *, fresh: bool) -> Response:
    return site.page(
        "link.html",
        code=table.code,
        name=table.room.names[table.require_seat(token)],
        link=f"{site.invitation(request, table.code)}/claim#{token}",
        fresh=fresh,
    )
