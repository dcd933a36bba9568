"""What a browser with no seat is shown: the invitation, or the door of a locked table."""

from starlette.requests import Request
from starlette.responses import Response

from facedown.tables.codes import hashed
from facedown.tables.log.room import Ask
from facedown.tables.rules.people.asks import waiting
from facedown.tables.table import Table
from facedown.web import errors
from facedown.web.render.asks import to_answer
from facedown.web.site import Site


def own_asks(request: Request, site: Site, table: Table) -> list[Ask]:
    """What this browser has asked for, the earliest first."""
    hashes = set(map(hashed, site.browser(request).tokens(table)))
    return [ask for ask in table.room.asks if ask.hash in hashes]


async def invitation_page(
    request: Request,
    site: Site,
    table: Table,
    *,
    name: str = "",
    problem: errors.Problem | None = None,
    asking: bool = False,
) -> Response:
    """`asking` says that the name and the problem are those of "I was here"."""
    browser, operator = site.browser(request), site.is_operator(request)
    open_asks, own = waiting(table.room), own_asks(request, site, table)
    locked = table.room.locked and not operator
    page = site.page(
        request,
        "locked.html" if locked else "invitation.html",
        401 if locked and not asking else problem.status if problem else 200,
        code=table.code,
        key=table.key,
        seen=None if locked else table.seen_by(None),
        lost_seat=browser.has_lost_a_seat(table),
        gifts=list(browser.gifts(table)),
        has_asked=not operator and any(ask in open_asks for ask in own),
        operator=operator,
        to_answer=to_answer(table, (a for a in open_asks if a not in own)) if operator else (),
        model=site.sends_to_model(table),
        name=name,
        problem=problem,
        asking=asking,
        preview=None if locked else site.preview(request, table.seen_by(None).game),
    )
    return await browser.renew(site.let_in(request, page, table))
