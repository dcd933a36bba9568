"""The log of every table, as the rest of Facedown sees it. Nothing here blocks the event loop."""

import asyncio
import secrets
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence, Set
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from operator import methodcaller
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import Connection, Engine, Executable, Select, exc, exists, func, select

from facedown.storage import schema
from facedown.storage.errors import (
    Conflict,
    Corrupt,
    Fault,
    StorageError,
    Unavailable,
    cause,
    is_damage,
)
from facedown.storage.health import Health
from facedown.storage.schema import Listed, Row, log
from facedown.storage.writer import Writer

T = TypeVar("T")

PATIENCE = 5
"""Seconds that anyone is kept waiting for a database that does not answer."""
READERS = 4
_KEYS_A_QUERY = 5000
_LONG_MOVE = 16_384
"""Bytes. A disk with room for less is as good as full."""

# A long table is added and deleted a few rows at a time, so that other tables' moves come between.
# Meanwhile it is out of sight, and its `opened` is negative: minus the time at which the loading
# began, or else `_DELETED`.
BATCH = 400
_PICTURES_A_BATCH = 2
_BETWEEN_BATCHES = 0.015
"""Seconds. A server that finds another process writing looks again only every few ms."""
_DELETED = -1
_LONGEST_LOAD = 60 * 60
_HIDDEN = schema.tables.c.opened < 0

_earlier = log.alias()
_HEAD = (
    select(func.max(_earlier.c.seq))
    .where(_earlier.c.table_id == schema.tables.c.id)
    .correlate(schema.tables)
    .scalar_subquery()
)


class Store(ABC):
    shared: bool
    """Whether other processes may be serving the same tables."""

    def __init__(self, engine: Engine, location: str, *, created: bool, serving: bool) -> None:
        self.location = location
        """Where the database is, fit to print."""
        self.created = created
        """Whether Facedown had no database there until now."""
        self._engine = engine
        self._readers = ThreadPoolExecutor(READERS, "facedown-reader")
        self._health = Health(logged=serving)
        self._writer = Writer(self._commit)

    async def append(self, *rows: Row, also: Sequence[Executable] = ()) -> None:
        """Write all of these rows or none, and return once they are on disk.

        The statements in `also` are part of the same transaction.
        """
        if rows:
            await self._writer.write(rows, also)

    async def read(self, table: str, start: int = 0, limit: int | None = None) -> list[Row]:
        hidden = exists().where(schema.tables.c.id == table, _HIDDEN)
        query = select(log).where(log.c.table_id == table, log.c.seq >= start, ~hidden)
        return await self._ask(lambda db: self._rows(db, query.order_by(log.c.seq).limit(limit)))

    async def load(self, rows: Sequence[Row], also: Iterable[Executable] = ()) -> None:
        """Add a whole table, however long. None of it is in sight until all of it is."""
        first, entry = rows[0], schema.tables.update().where(schema.tables.c.id == rows[0].table)
        began = -int(time.time())
        await self.append(first, also=[entry.values(opened=began)])
        try:
            for start in range(1, len(rows), BATCH):
                await self.append(*rows[start : start + BATCH])
                await asyncio.sleep(_BETWEEN_BATCHES)
            for statement in also:
                await self._amend(methodcaller("execute", statement))
                await asyncio.sleep(_BETWEEN_BATCHES)
            show = entry.where(schema.tables.c.opened == began).values(opened=first.at)
            if not await self._amend(lambda db: db.execute(show).rowcount):
                raise Unavailable("The table took over an hour to load, and was cleared away.")
        except StorageError:
            with suppress(StorageError):  # or else `sweep` will
                await self.delete(first.table)
            raise

    async def delete(self, table: str) -> None:
        """All of it goes out of sight at once, and is wiped by the time that this returns."""
        its_own = schema.tables.c.id == table
        last = select(func.max(_earlier.c.seq)).where(_earlier.c.table_id == table)
        its_pictures = schema.pictures.c.table_id == table
        a_few = select(schema.pictures.c.id).where(its_pictures).limit(_PICTURES_A_BATCH)

        def delete_some(db: Connection) -> bool:
            self._announce(db, {table})
            if few := db.scalars(a_few).all():
                db.execute(schema.tables.update().where(its_own).values(opened=_DELETED))
                db.execute(
                    schema.pictures.delete().where(its_pictures, schema.pictures.c.id.in_(few))
                )
                return True
            if (keep := (db.scalar(last) or 0) - BATCH) < 0:
                db.execute(schema.tables.delete().where(its_own))
                return False
            db.execute(schema.tables.update().where(its_own).values(opened=_DELETED))
            db.execute(log.delete().where(log.c.table_id == table, log.c.seq > keep))
            return True

        while await self._amend(delete_some):
            await asyncio.sleep(_BETWEEN_BATCHES)
        await self.wipe()

    async def sweep(self, now: float) -> None:
        """Wipe what a crash has left of a table that was being deleted or loaded."""
        stale = schema.tables.c.opened > _LONGEST_LOAD - int(now)
        for (table,) in await self._select(select(schema.tables.c.id).where(_HIDDEN, stale)):
            await self.delete(table)

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        """The latest `seq` of each of these tables that exists."""
        codes, code = list(tables), schema.tables.c.id
        found: dict[str, int] = {}
        for first in range(0, len(codes), _KEYS_A_QUERY):
            wanted = code.in_(codes[first : first + _KEYS_A_QUERY])
            query = select(code, _HEAD).where(wanted, ~_HIDDEN)
            found.update(await self._select(query))
        return found

    async def listing(self) -> list[Listed]:
        """Every table, the one last played at first."""
        code = schema.tables.c.id
        query = (
            select(code, log.c.game, schema.tables.c.opened, log.c.at, log.c.seq)
            .join_from(schema.tables, log, (log.c.table_id == code) & (log.c.seq == _HEAD))
            .where(~_HIDDEN)
            .order_by(log.c.at.desc(), code)
        )
        return [Listed(*found) for found in await self._select(query)]

    async def ping(self) -> None:
        """Raise unless a move could be saved now."""
        if self._health.damage:
            raise Corrupt
        await self._select(select(schema.tables.c.id).limit(1))
        if not self._health.proven:
            await self._aside(lambda: self._write(self._rehearse))

    async def ask(self, question: Callable[[Connection], T]) -> T:
        """For the modules that keep things beside the log."""
        return await self._ask(question)

    async def change(self, work: Callable[[Connection], T]) -> T:
        """The same, in a transaction of its own."""
        return await self._aside(lambda: self._transact(work))

    @abstractmethod
    async def attend(
        self, here: Mapping[str, Set[str]], tables: Collection[str]
    ) -> dict[str, set[str]]:
        """Say which seats are connected here, and learn which at `tables` are elsewhere."""

    @abstractmethod
    async def listen(self, hint: Callable[[str | None], None]) -> None:
        """Until cancelled, name each table that another process changes. None means any."""

    @abstractmethod
    async def wipe(self) -> None:
        """Clear the database's own files of what has been taken out of its rows. It never fails."""

    @abstractmethod
    def backup(self, target: Path) -> None:
        """Copy the database as it is at one moment, to a new file."""

    def close(self) -> None:
        self._writer.close(PATIENCE)
        self._readers.shutdown(cancel_futures=True)
        self._engine.dispose()

    @abstractmethod
    def _transaction(self) -> AbstractContextManager[Connection]: ...

    @abstractmethod
    def _announce(self, db: Connection, tables: Set[str]) -> None:
        """Have the other processes told of these tables, if this transaction commits."""

    def _rows(self, db: Connection, query: Select[*tuple[Any, ...]]) -> list[Row]:
        return [Row(*found) for found in db.execute(query)]

    def _insert(self, rows: Sequence[Row], also: Sequence[Executable]) -> None:
        # In one order everywhere, so that two processes never wait for each other's keys.
        rows = sorted(rows, key=lambda row: row[:2])
        columns = log.c.keys()
        with self._transaction() as db:
            if opened := [{"id": row.table, "opened": row.at} for row in rows if row.seq == 0]:
                db.execute(schema.tables.insert(), opened)
            db.execute(log.insert(), [dict(zip(columns, row, strict=True)) for row in rows])
            for statement in also:
                db.execute(statement)
            self._announce(db, {row.table for row in rows})

    def _commit(self, rows: Sequence[Row], also: Sequence[Executable]) -> None:
        self._write(lambda: self._insert(rows, also))

    def _rehearse(self) -> None:
        """Write a move and take it back in one commit: a full disk can still be read."""
        code = secrets.token_hex()
        move = {"table_id": code, "seq": 0, "at": 0, "game": "", "body": " " * _LONG_MOVE}
        with self._transaction() as db:
            db.execute(schema.tables.insert(), {"id": code, "opened": 0})
            db.execute(log.insert(), move)
            db.execute(schema.tables.delete().where(schema.tables.c.id == code))

    async def _amend(self, work: Callable[[Connection], T]) -> T:
        """As `change`, for the log itself, whose every write tells of the database's health."""
        return await self._aside(lambda: self._write(lambda: self._transact(work)))

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with self._transaction() as db:
            return work(db)

    def _write(self, work: Callable[[], T]) -> T:
        try:
            with _in_our_words():
                result = work()
        except StorageError as error:
            self._health.failed(error)
            raise
        self._health.wrote()
        return result

    async def _select(self, query: Select[*tuple[Any, ...]]) -> Sequence[Any]:
        return await self._ask(lambda db: db.execute(query).all())

    async def _ask(self, question: Callable[[Connection], T]) -> T:
        def ask() -> T:
            with self._engine.connect() as db:
                return question(db)

        return await self._aside(ask)

    async def _aside(self, work: Callable[[], T]) -> T:
        try:
            with _in_our_words():
                return await asyncio.get_running_loop().run_in_executor(self._readers, work)
        except StorageError as error:
            self._health.failed(error)
            raise


@contextmanager
def _in_our_words() -> Iterator[None]:
    """The driver's errors quote rows, so they are replaced and not chained."""
    try:
        yield
    except exc.IntegrityError:
        raise Conflict("The table has moved on.") from None
    except (exc.OperationalError, exc.InterfaceError, exc.InternalError) as error:
        raise Unavailable(f"The database cannot be used just now: {cause(error)}.") from None
    except exc.DBAPIError as error:
        if is_damage(error):
            raise Corrupt from None
        raise Fault(f"The database reports a fault: {cause(error)}.") from None
    except UnicodeError:
        raise StorageError("The database can only hold valid Unicode text.") from None
