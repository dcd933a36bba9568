"""Whose eyes a browser is looking through."""

from collections.abc import Mapping

from starlette.requests import HTTPConnection

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.engine.words import ENGLISH, Language
from facedown.tables.story.reader import Reader
from facedown.tables.table import Table
from facedown.web.languages import language_of
from facedown.web.site import Site


class Viewer(Frozen):
    held: Mapping[Seat, str]
    """Every seat that this browser holds, with its token."""
    seat: Seat | None
    """The one whose hand is on show."""
    screen: bool
    nearby: str
    """The address for invitations while the server has no public one."""
    passed: bool = False
    """Whether the device is passed round, or was until one of its people left."""
    language: Language = ENGLISH

    @property
    def covered(self) -> bool:
        """Whether it must ask who has the device."""
        return bool(self.held) and self.seat is None and not self.screen

    @property
    def token(self) -> str:
        return "" if self.seat is None else self.held[self.seat]

    @property
    def reader(self) -> Reader:
        return Reader(seat=self.seat, language=self.language)

    @property
    def present(self) -> tuple[Seat, ...]:
        """The seats that it shows to be here, and reading. A shared screen may have no audience."""
        return () if self.screen else tuple(self.held)

    @property
    def query(self) -> str:
        """What keeps a link on the same seat, on a device that is passed round."""
        return f"?seat={self.seat}" if self.seat and self.passed else ""


def is_screen(connection: HTTPConnection) -> bool:
    return "screen" in connection.query_params or connection.url.path.endswith("/screen")


def viewer_of(
    site: Site, connection: HTTPConnection, table: Table, *, whoever_holds_it: bool = False
) -> Viewer:
    """A device that is passed round shows only the hand that was last asked for; a screen none.

    An address that names a seat is not enough, since it stays in the browser's history.
    """
    held, screen = site.browser(connection).seats(table), is_screen(connection)
    if not held:
        table.require_open()
    holder, named = site.cookies.holder(connection), connection.query_params.get("seat")
    if whoever_holds_it:
        named = holder
    passed = len(held) > 1 or holder is not None
    seat = named if passed else named or next(iter(held), None)
    if screen or seat not in held or (passed and seat != holder):
        seat = None
    return Viewer(
        held=held,
        seat=seat,
        screen=screen,
        nearby=site.nearby(connection),
        passed=passed,
        language=language_of(connection),
    )


def live_viewer_of(site: Site, connection: HTTPConnection, table: Table) -> Viewer:
    """For a page that is already open, which must start afresh if its hand has been covered."""
    viewer = viewer_of(site, connection, table)
    if "seat" in connection.query_params:
        table.require_seat(viewer.token)
    return viewer
