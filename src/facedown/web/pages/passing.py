"""The cover of a device that is passed round: asking for a hand, and pausing without one."""

from fastapi import APIRouter, Request
from starlette.responses import Response

from facedown.tables.moves import Pause, Resume
from facedown.web import rates
from facedown.web.pages.forms import posted
from facedown.web.site import TheSite

router = APIRouter(prefix="/t/{code}")


@router.post("/hand")
async def ask_for_hand(request: Request, site: TheSite, code: str) -> Response:
    """A form and not a link, so that going back or forward never asks again."""
    table = await site.find(request, code)
    held, seat = site.browser(request).seats(table), dict(await posted(request)).get("seat")
    if seat not in held:
        return site.redirect(f"/t/{table.code}")
    alone = len(held) == 1  # The others have left, so it is this person's own device now.
    response = site.redirect(f"/t/{table.code}" + ("" if alone else f"?seat={seat}"))
    site.cookies.set_holder(response, table.code, None if alone else seat)
    return response


@router.post("/pause")
async def pause(request: Request, site: TheSite, code: str) -> Response:
    """Nobody is told who paused, so any of the device's seats will do."""
    table = await site.find(request, code)
    token = next(iter(site.browser(request).seats(table).values()), "")
    site.rates.spend(rates.MOVES, table.require_seat(token))
    wanted = "resume" not in dict(await posted(request))
    if wanted != table.room.paused:
        await table.move(token, Pause() if wanted else Resume())
    return site.redirect(f"/t/{table.code}")
