"""A browser's tables, as the home page lists them."""

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.engine.words import Message
from facedown.tables.glance import MOST_NEW, Glance
from facedown.web.browsers import Browser
from facedown.web.render.when import ago
from facedown.web.site import Site


class Ticket(Frozen):
    table: Glance
    seats: tuple[Seat, ...]
    """Those that this browser holds."""
    new: int

    @property
    def due(self) -> bool:
        return any(seat in self.table.awaited for seat in self.seats)

    @property
    def others(self) -> list[Seat]:
        return [seat for seat in self.table.room.seats if seat not in self.seats]

    @property
    def new_at_least(self) -> int | None:
        """Where there are too many to count."""
        return MOST_NEW if self.new > MOST_NEW else None

    @property
    def moved(self) -> Message:
        return ago(self.table.moved)


async def tickets(site: Site, browser: Browser) -> list[Ticket]:
    """Those that await this browser come first, and then the latest to have moved."""
    if not (codes := await browser.codes()):
        return []
    tables = await site.glances.at(codes)
    places = await site.bookmarks.at({table.code: table.version for table in tables})
    found = []
    for table in tables:
        if seats := tuple(browser.seats(table)):
            new = min(table.new_lines(seat, places.get((table.code, seat), -1)) for seat in seats)
            found.append(Ticket(table=table, seats=seats, new=new))
    return sorted(found, key=lambda ticket: (not ticket.due, -ticket.table.moved))
