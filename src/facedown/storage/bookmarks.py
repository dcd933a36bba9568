"""How far each seat has read. It is not in the log, since reading is no move."""

from collections.abc import Collection, Mapping

from sqlalchemy import Connection, Integer, Text, bindparam, exists, select

from facedown.storage.schema import bookmarks, tables
from facedown.storage.store import Store

Places = dict[tuple[str, str], int]
"""The last entry read, by table and seat."""

_TABLES_A_QUERY = 5000
_code, _who = bindparam("code", type_=Text), bindparam("who", type_=Text)
_place = bindparam("place", type_=Integer)
_theirs = (bookmarks.c.table_id == _code) & (bookmarks.c.seat == _who)
_ADVANCE = bookmarks.update().where(_theirs, bookmarks.c.entry < _place).values(entry=_place)
_ADD = bookmarks.insert().from_select(
    bookmarks.c.keys(),
    select(tables.c.id, _who, _place).where(tables.c.id == _code, ~exists().where(_theirs)),
)


async def read(store: Store, codes: Collection[str]) -> Places:
    listed = list(codes)

    def read(db: Connection) -> Places:
        found: Places = {}
        for first in range(0, len(listed), _TABLES_A_QUERY):
            some = bookmarks.c.table_id.in_(listed[first : first + _TABLES_A_QUERY])
            rows = db.execute(select(bookmarks).where(some))
            found |= {(code, seat): entry for code, seat, entry in rows}
        return found

    return await store.ask(read)


async def advance(store: Store, places: Mapping[tuple[str, str], int]) -> None:
    """No bookmark goes back, and none is made for a table that has been deleted."""
    # In one order everywhere, so that two processes never wait for each other's rows.
    rows = [{"code": code, "who": who, "place": places[code, who]} for code, who in sorted(places)]

    def advance(db: Connection) -> None:
        db.execute(_ADVANCE, rows)
        db.execute(_ADD, rows)

    await store.change(advance)
