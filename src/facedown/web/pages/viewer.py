"""Whose eyes a browser is looking through."""

from collections.abc import Mapping

from starlette.requests import HTTPConnection

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.tables.story.reader import Reader
from facedown.tables.table import Table
from facedown.web.site import Site


class Viewer(Frozen):
    held: Mapping[Seat, str]
    """Every seat that this browser holds, with its token."""
    seat: Seat | None
    """The one whose hand is on show."""
    screen: bool
    nearby: str
    """The address for invitations while the server has no public one."""

    @property
    def token(self) -> str:
        return "" if self.seat is None else self.held[self.seat]

    @property
    def reader(self) -> Reader:
        return Reader(seat=self.seat)

    @property
    def reading(self) -> tuple[Seat, ...]:
        """The seats for which its lines count as read. A shared screen may have no audience."""
        return () if self.screen else tuple(self.held)

    @property
    def query(self) -> str:
        """What keeps a link on the same seat, on a device that is passed round."""
        return f"?seat={self.seat}" if self.seat and len(self.held) > 1 else ""


def viewer_of(site: Site, connection: HTTPConnection, table: Table) -> Viewer:
    """A device with several seats shows no hand until one is asked for; a shared screen never."""
    held = site.browser(connection).seats(table)
    if not held:
        table.require_open()
    screen = "screen" in connection.query_params or connection.url.path.endswith("/screen")
    asked = connection.query_params.get("seat", next(iter(held)) if len(held) == 1 else None)
    seat = asked if asked in held and not screen else None
    return Viewer(held=held, seat=seat, screen=screen, nearby=site.nearby(connection))
