"""The page on which a narrator adds a pack of their own to the table."""

from fastapi import APIRouter, Request
from starlette.datastructures import UploadFile
from starlette.responses import Response

from facedown.tables import own_packs
from facedown.tables.library import OWN
from facedown.tables.rules.bots.packs import require_chooser
from facedown.tables.rules.draft import Draft
from facedown.tables.table import Table
from facedown.web import errors, rates
from facedown.web.pages.viewer import Viewer, viewer_of
from facedown.web.site import Site, TheSite

router = APIRouter(prefix="/t/{code}/packs")


@router.get("")
async def own_packs_page(request: Request, site: TheSite, code: str, added: str = "") -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    if viewer.covered:
        return site.redirect(f"/t/{table.code}")
    require_chooser(table.draft(), table.require_seat(viewer.token))
    return _page(request, site, table, viewer, added=bool(added))


@router.post("", max_body_size=own_packs.MAX_SENT)
async def add_pack(request: Request, site: TheSite, code: str) -> Response:
    table = await site.find(request, code)
    viewer = viewer_of(site, request, table)
    table.require_seat(viewer.token)
    text = ""
    try:
        async with request.form(max_files=1) as form:
            text, file = str(form.get("source", "")), form.get("file")
            if isinstance(file, UploadFile) and file.filename:
                text = own_packs.text_of(await file.read())
        site.rates.spend(rates.PACKS, rates.address(request))
        await own_packs.add_pack(table, viewer.token, text)
    except errors.EXPECTED as error:
        return _page(request, site, table, viewer, text, error)
    return site.redirect(
        f"/t/{table.code}/packs{viewer.query}{'&' if viewer.query else '?'}added=1"
    )


def _bot_is_mid_story(draft: Draft) -> bool:
    narrator = draft.state.cast.holder(draft.game.narrator.id)
    return narrator in draft.room.stand_ins and draft.history.chapter.under_way and not draft.over


def _page(
    request: Request,
    site: Site,
    table: Table,
    viewer: Viewer,
    text: str = "",
    error: Exception | None = None,
    *,
    added: bool = False,
) -> Response:
    """`text` goes back into the box, even from a file, so that it can be mended there."""
    problem = errors.problem(error) if error else None
    leads = table.seen_by(viewer.seat).leads
    return site.page(
        request,
        "packs.html",
        problem.status if problem else 200,
        code=table.code,
        viewer=viewer,
        own={id: pack for id, pack in table.library.packs.items() if leads and id.startswith(OWN)},
        in_use=table.room.pack,
        added=added,
        mid_story=_bot_is_mid_story(table.draft()),
        text=text,
        problem=problem,
        problems=error.problems if isinstance(error, own_packs.Unusable) else (),
        limit=own_packs.MAX_BYTES,
    )
