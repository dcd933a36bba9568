"""The asks for a seat that a page is to answer, as `table/asks.html` takes them."""

from collections.abc import Collection, Iterable

from facedown.engine.base import Seat
from facedown.tables.log.room import Ask
from facedown.tables.table import Table

Shown = tuple[tuple[Ask, str, bool], ...]


def to_answer(table: Table, asks: Iterable[Ask]) -> Shown:
    names, present = table.room.names, table.audience.present
    return tuple((ask, names[ask.seat], ask.seat in present) for ask in asks)


def put_to(table: Table, seats: Collection[Seat]) -> Shown:
    """Those that any of these seats may answer."""
    return to_answer(table, table.asks_put_to(seats)) if table.room.asks else ()
