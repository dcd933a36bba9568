"""Pictures, which are kept beside the log. Who may see one is no business of storage's."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, func, select

from facedown.storage.schema import pictures, tables
from facedown.storage.store import Store

_UNUSED = pictures.c.entry.is_(None)


class Picture(NamedTuple):
    table: str
    id: str
    seat: str
    """Who sent it."""
    at: int
    entry: int | None
    """The move that first showed it, if any has."""
    size: int
    """Bytes, of both."""
    small: bytes
    large: bytes


class Allowance(NamedTuple):
    pictures: int
    size: int
    stale: float
    """To make room, pictures that were sent before this and never used are let go."""


async def add(store: Store, picture: Picture, allowance: Allowance) -> bool:
    """False if its table has no room for it."""
    of_its_table = pictures.c.table_id == picture.table
    total = select(func.count(), func.coalesce(func.sum(pictures.c.size), 0)).where(of_its_table)

    def fits(db: Connection) -> bool:
        count, size = db.execute(total).one()
        return bool(count < allowance.pictures and size + picture.size <= allowance.size)

    def add(db: Connection) -> bool:
        # One at a time for each table, on any number of servers. Moves do not wait for this lock.
        its_table = select(tables.c.id).where(tables.c.id == picture.table)
        db.execute(its_table.with_for_update(key_share=True))
        if not fits(db):
            db.execute(pictures.delete().where(of_its_table, _stale(allowance.stale)))
            if not fits(db):
                return False
        db.execute(adding(picture))
        return True

    return await store.change(add)


async def read(store: Store, table: str, id: str, *, small: bool = False) -> bytes | None:
    query = select(pictures.c.small if small else pictures.c.large).where(_the(table, id))
    webp: bytes | None = await store.ask(lambda db: db.scalar(query))
    return webp


async def read_whole(store: Store, table: str, ids: Iterable[str]) -> list[Picture]:
    """Those that are there."""

    async def read(id: str) -> list[Picture]:
        query = select(pictures).where(_the(table, id))
        return await store.ask(lambda db: [Picture(*found) for found in db.execute(query)])

    return [picture for id in ids for picture in await read(id)]


async def is_waiting(store: Store, table: str, id: str, seat: str) -> bool:
    """Whether this seat sent it, and has yet to use it."""
    query = select(pictures.c.id).where(_the(table, id), pictures.c.seat == seat, _UNUSED)
    return await store.ask(lambda db: db.scalar(query) is not None)


async def hold(store: Store, table: str, id: str, seat: str, now: float) -> bool:
    """Whether this seat sent it. If so, it is not let go while a move takes it up."""
    touch = pictures.update().where(_the(table, id), pictures.c.seat == seat).values(at=int(now))
    return await store.change(lambda db: db.execute(touch).rowcount > 0)


async def sweep(store: Store, stale: float) -> None:
    """One at a time, so that moves come between."""
    query = select(pictures.c.table_id, pictures.c.id).where(_stale(stale))
    for table, id in await store.ask(lambda db: db.execute(query).all()):
        await _run(store, pictures.delete().where(_the(table, id), _stale(stale)))


# These three are statements, for a transaction of the log's.


def adding(picture: Picture) -> Executable:
    return pictures.insert().values(tuple(picture))


def keeping(table: str, id: str, entry: int) -> Executable:
    return pictures.update().where(_the(table, id), _UNUSED).values(entry=entry)


def removing(table: str, ids: Collection[str]) -> Executable:
    return pictures.delete().where(pictures.c.table_id == table, pictures.c.id.in_(ids))


async def _run(store: Store, statement: Executable) -> None:
    await store.change(lambda db: db.execute(statement).close())


def _the(table: str, id: str) -> ColumnElement[bool]:
    return (pictures.c.table_id == table) & (pictures.c.id == id)


def _stale(before: float) -> ColumnElement[bool]:
    return _UNUSED & (pictures.c.at < int(before))
