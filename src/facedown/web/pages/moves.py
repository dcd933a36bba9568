"""From a page's form to the table's door, whether it came by post or down the socket."""

from collections.abc import Iterable

from pydantic import TypeAdapter

from facedown.engine.base import Move
from facedown.tables.moves import MOVES, DropIdea, UseIdea
from facedown.tables.table import Receipt, Table
from facedown.web.api.schemas import RequestId
from facedown.web.pages.forms import read_form

REQUEST_ID: TypeAdapter[str | None] = TypeAdapter(RequestId | None)
_IDEAS: dict[str, tuple[Move, ...]] = {"used": (UseIdea(),), "done": (DropIdea(),)}
"""A form in an idea's box says whether its move has `used` the idea, or is `done` with it."""


async def submit(
    table: Table, token: str, fields: Iterable[tuple[str, str]], request: str | None
) -> Receipt:
    # Before reading it, since the table may have gone on to a game that has no such move.
    if table.has_heard(table.require_seat(token), request):
        return Receipt(changed=False)
    form = read_form(fields)
    along = _IDEAS.get(str(form.pop("idea", "")), ())
    move = table.seen_by(None).game.read_move(form, MOVES, strict=False)  # all of a form is text
    return await table.move(token, move, *along, request=request)
