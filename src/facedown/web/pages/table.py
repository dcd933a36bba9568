"""A table's own page, its shared screen, and the forms and polling that work with no socket."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.pictures.limits import MAX_UPLOAD
from facedown.tables.errors import LockedOut
from facedown.tables.table import Table
from facedown.web import cookies, errors, rates
from facedown.web.gate import wants_json
from facedown.web.pages.forms import request_of
from facedown.web.pages.invitation import invitation_page
from facedown.web.pages.moves import REQUEST_ID, submit
from facedown.web.pages.pictures import posted_move
from facedown.web.pages.viewer import Viewer, is_screen, live_viewer_of, viewer_of
from facedown.web.render.live_page import LivePage
from facedown.web.render.plain_forms import Fields
from facedown.web.render.preview import Preview
from facedown.web.site import Site, TheSite

router = APIRouter(prefix="/t/{code}")


@router.api_route("", methods=["GET", "HEAD"])
@router.get("/screen")
async def table_page(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find_to_draw(request, code)
    try:
        viewer = viewer_of(site, request, table)
    except LockedOut as locked:
        if not is_screen(request):
            return await invitation_page(request, site, table)
        waiting = site.page(request, "table/locked.html", errors.problem(locked).status)
        return site.let_in(request, waiting, table)
    preview = None if viewer.held else site.preview(request, table.seen_by(None).game)
    if not (viewer.held or viewer.screen or "watch" in request.query_params):
        return await invitation_page(request, site, table)
    if table.room.stand_ins and not table.room.paused:
        # This is all that wakes bots for a browser with no script.
        table.audience.visit(viewer.present)
    site.alerts.saw(table, viewer.present)
    site.bookmarks.place(table, viewer.present)
    page = _page(request, site, table, viewer, preview=preview)
    return await site.browser(request).renew(site.let_in(request, page, table))


@router.post("", max_body_size=MAX_UPLOAD)
async def make_move(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find_to_draw(request, code)
    viewer = viewer_of(site, request, table)
    async with posted_move(request, site, viewer) as form:
        try:
            site.rates.spend(rates.MOVES, table.require_seat(viewer.token))
            request_id = REQUEST_ID.validate_python(request_of(form.fields))
            fields = await form.with_picture(site, table, viewer.token)
            await submit(table, viewer.token, fields, request_id)
        except errors.EXPECTED as error:
            if wants_json(request):
                raise
            return _page(request, site, table, viewer, errors.problem(error), form.fields)
    if wants_json(request):
        return Response(status_code=204)
    return site.redirect(f"/t/{table.code}{viewer.query}")


@router.get("/update")
async def poll(request: Request, site: TheSite, code: str, since: int) -> Response:
    table = await site.find_to_draw(request, code)
    viewer = live_viewer_of(site, request, table)
    # A hidden page is away if it gets alerts, as with a socket.
    away = table.room.alerts if "hidden" in request.query_params else frozenset()
    table.audience.visit(set(viewer.present) - away)
    if "hidden" not in request.query_params:
        site.bookmarks.place(table, viewer.present)
    return Response(LivePage(site, table, viewer).catch_up(since), media_type="application/json")


def _page(
    request: Request,
    site: Site,
    table: Table,
    viewer: Viewer,
    problem: errors.Problem | None = None,
    refused: Fields = (),
    preview: Preview | None = None,
) -> Response:
    page, latest = LivePage(site, table, viewer), table.story(viewer.reader).page()
    response = site.page(
        request,
        "table/screen.html" if viewer.screen else "table/page.html",
        problem.status if problem else 200,
        code=table.code,
        key=table.key,
        viewer=viewer,
        covering=cookies.COVERING,
        shared=site.settings.share,
        seen=table.seen_by(viewer.seat),
        regions=page.regions(),
        story=page.story(latest.entries),
        earlier=latest.earlier,
        problem=problem,
        refused=refused,
        preview=preview,
    )
    if viewer.covered:
        site.cookies.set_holder(response, table.code, cookies.NOBODY)
    return response
