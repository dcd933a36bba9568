"""The seats that a browser holds: one cookie a table, with a token for each seat."""

from starlette.requests import HTTPConnection
from starlette.responses import Response

from facedown.engine.base import Seat
from facedown.tables.table import Table

_PREFIX = "facedown-"
_LIFETIME = 400 * 24 * 60 * 60
"""The longest that browsers allow. Every visit renews it."""


def codes(connection: HTTPConnection) -> list[str]:
    """The tables for which this browser has a cookie, the latest first."""
    names = reversed(connection.cookies)
    return [name.removeprefix(_PREFIX) for name in names if name.startswith(_PREFIX)]


def tokens(connection: HTTPConnection, code: str) -> list[str]:
    return [token for token in connection.cookies.get(_PREFIX + code, "").split(".") if token]


def seats(connection: HTTPConnection, table: Table) -> dict[Seat, str]:
    """Those of its tokens that are still good."""
    held = tokens(connection, table.code)
    return {seat: token for token in held if (seat := table.seat_of(token))}


def keep(response: Response, code: str, held: list[str], *, path: str, secure: bool) -> None:
    response.set_cookie(
        _PREFIX + code,
        ".".join(held),
        max_age=_LIFETIME if held else 0,
        path=path,
        secure=secure,
        httponly=True,
        samesite="lax",
    )
