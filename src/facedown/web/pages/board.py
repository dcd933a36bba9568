"""The board, one pin, and a new pin: pages of their own, which the script shows in a panel."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request
from starlette.responses import JSONResponse, Response

from facedown.engine.board import GONE, Pinner
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.engine.text import MAX_LINE, MAX_POST
from facedown.pictures.limits import MAX_UPLOAD
from facedown.tables.table import Table
from facedown.tables.view import TableView
from facedown.web import errors, rates
from facedown.web.gate import wants_json
from facedown.web.pages.forms import read_form, request_of
from facedown.web.pages.moves import REQUEST_ID, submit
from facedown.web.pages.pictures import PostedMove, posted_move
from facedown.web.pages.viewer import Viewer, viewer_of
from facedown.web.render.plain_forms import Fields
from facedown.web.render.templating import macros
from facedown.web.site import Site, TheSite

_LINES = 8
"""The latest lines of the story, which the board offers to pin from."""

router = APIRouter(prefix="/t/{code}/board")


class Start(Frozen):
    """What a new pin's form holds to begin with."""

    name: str = ""
    note: str = ""
    secret: bool = False


class Visit(Frozen):
    request: Request
    site: Site
    table: Table
    viewer: Viewer

    @property
    def seen(self) -> TableView:
        return self.table.seen_by(self.viewer.seat)

    def show(
        self,
        macro: str,
        subject: Any,
        problem: errors.Problem | None = None,
        refused: Fields = (),
        key: str = "",
    ) -> Response:
        """`key` tells the script one view from another, so that each keeps its own drafts."""
        seen, viewer = self.seen, self.viewer
        links = f"{self.site.root}/t/{self.table.code}", viewer.query
        who = Pinner(seat=viewer.seat, narrates=seen.board.narrates, hosts=seen.hosts)
        views = macros(self.site.templates(viewer.language), "board/views.html")
        html = getattr(views, macro)(subject, seen, who, links)
        if wants_json(self.request):
            return JSONResponse({"key": f"board-{macro}-{key}", "html": html})
        status = problem.status if problem else 200
        return self.site.page(
            self.request,
            "board/page.html",
            status,
            refused,
            view=html,
            links=links,
            problem=problem,
        )


async def _visit(request: Request, site: TheSite, code: str) -> Visit:
    table = await site.find_to_draw(request, code)
    return Visit(request=request, site=site, table=table, viewer=viewer_of(site, request, table))


TheVisit = Annotated[Visit, Depends(_visit)]


@router.get("")
async def whole_board(visit: TheVisit) -> Response:
    return _board(visit)


@router.get("/new")
async def new_pin(
    visit: TheVisit,
    line: Annotated[int | None, Query(ge=0)] = None,
    idea: bool = False,
    name: str = "",
) -> Response:
    """Begun from a line of the story, or from one's idea. What was private starts as a secret."""
    table, seen, start = visit.table, visit.seen, Start()
    table.require_seat(visit.viewer.token)
    if line is not None and line <= table.version:
        entry = table.story(visit.viewer.reader).entry(line)
        start = Start(name=name[:MAX_LINE], note=entry.text, secret=bool(entry.to))
    elif idea and seen.idea:
        parts = seen.idea.parts
        title = parts.get("name") or parts.get("title") or parts.get("destination", "")
        note = parts.get("text") or "\n".join(part for part in parts.values() if part != title)
        start = Start(name=title, note=note[:MAX_POST], secret=True)
    return visit.show("new", start, key=f"{line}")


@router.get("/earlier")
async def earlier_pins(visit: TheVisit) -> Response:
    return visit.show("earlier", visit.table.earlier_pins(visit.viewer.seat))


@router.get("/{id}")
async def one_pin(visit: TheVisit, id: str) -> Response:
    if pin := visit.seen.board.find(id):
        return visit.show("one", pin, key=id)
    return _board(visit, errors.problem(Refused("no_such_pin", GONE)))


@router.post("", max_body_size=MAX_UPLOAD)
@router.post("/{id}", max_body_size=MAX_UPLOAD)
async def make_move(visit: TheVisit) -> Response:
    """For a form with no script. A refused one comes back filled in."""
    async with posted_move(visit.request, visit.site, visit.viewer) as posted:
        return await _make(visit, posted)


async def _make(visit: Visit, posted: PostedMove) -> Response:
    table, viewer, fields = visit.table, visit.viewer, posted.fields
    id = visit.request.path_params.get("id", "")
    try:
        visit.site.rates.spend(rates.MOVES, table.require_seat(viewer.token))
        request = REQUEST_ID.validate_python(request_of(fields))
        whole = await posted.with_picture(visit.site, table, viewer.token)
        await submit(table, viewer.token, whole, request)
    except errors.EXPECTED as error:
        problem, form = errors.problem(error), read_form(fields)
        pin = visit.seen.board.find(id)
        if pin and (visit.seen.board.narrates or pin.by == viewer.seat):
            return visit.show("one", pin, problem, fields)
        if "name" in form:
            start = Start(
                name=str(form["name"]), note=str(form.get("note", "")), secret="secret" in form
            )
            return visit.show("new", start, problem, fields if form.get("type") == "pin" else ())
        return _board(visit, problem)
    place = f"/{id}" if visit.seen.board.find(id) else ""
    return visit.site.redirect(f"/t/{table.code}/board{place}{viewer.query}")


def _board(visit: Visit, problem: errors.Problem | None = None) -> Response:
    entries = visit.table.story(visit.viewer.reader).page().entries
    lines = [entry for entry in entries if entry.text and not (entry.undone or entry.aside)]
    has_earlier = bool(visit.table.earlier_pins(visit.viewer.seat))
    return visit.show("whole", (lines[-_LINES:], has_earlier), problem)
