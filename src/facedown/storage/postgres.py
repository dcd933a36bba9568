"""One database, served by any number of processes. The log's key settles their races."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence, Set
from contextlib import AbstractContextManager, suppress
from datetime import timedelta
from pathlib import Path
from typing import TypeVar

import psycopg
from sqlalchemy import URL, Connection, Executable, create_engine, exc, func, select, text
from sqlalchemy.dialects.postgresql import insert

from facedown.storage import migrate
from facedown.storage.errors import StorageError, Unavailable, cause
from facedown.storage.schema import SILENCE, Row, presence
from facedown.storage.store import PATIENCE, READERS, Store

T = TypeVar("T")

_CHANNEL = "facedown"
_NOTIFY = text(f"SELECT pg_notify('{_CHANNEL}', hint) FROM unnest(CAST(:hints AS text[])) AS hint")
_MIGRATING = int.from_bytes(b"facedown")
"""The key of an advisory lock."""
_DEFAULTS = {
    "application_name": "facedown",
    "client_encoding": "utf8",
    # Without these, a network that drops packets silently is noticed after hours.
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "2",
    "tcp_user_timeout": "10000",
}


class PostgresStore(Store):
    shared = True

    def __init__(self, url: URL, *, serving: bool) -> None:
        location = url.set(drivername="postgresql", query={}).render_as_string(hide_password=True)
        self._process = secrets.token_hex(8)
        self._said: dict[str, list[str]] = {}
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query}),
            pool_size=READERS + 1,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        try:
            with engine.begin() as db:
                found = _prepare(db, location)
        except (exc.DBAPIError, StorageError) as error:
            engine.dispose()
            if isinstance(error, StorageError):
                raise
            sentence = f"The database at {location} cannot be used: {cause(error)}."
            if isinstance(error.orig, psycopg.errors.InsufficientPrivilege):
                sentence += " Make this role its owner: ALTER DATABASE name OWNER TO role."
            raise StorageError(sentence) from None
        super().__init__(engine, location, created=found is None, serving=serving)

    async def append(self, *rows: Row, also: Sequence[Executable] = ()) -> None:
        # Only a whole table being loaded comes as many rows, and it may take its time.
        await _in_time(super().append(*rows, also=also), PATIENCE + len(rows) // 1000)

    async def attend(
        self, here: Mapping[str, Set[str]], tables: Collection[str]
    ) -> dict[str, set[str]]:
        saying = {table: sorted(seats) for table, seats in here.items() if seats}
        wanted = set(tables)
        mine = {"heard": func.now(), "seats": saying}
        say = insert(presence).values(process=self._process, **mine)
        others = select(presence.c.seats).where(
            presence.c.process != self._process, presence.c.heard > func.now() - SILENCE
        )

        def attend() -> dict[str, set[str]]:
            elsewhere: dict[str, set[str]] = {}
            with self._transaction() as db:
                db.execute(say.on_conflict_do_update(index_elements=["process"], set_=mine))
                if saying != self._said:
                    self._announce(db, {""})
                for seats in db.scalars(others):
                    for table in wanted.intersection(seats):
                        elsewhere.setdefault(table, set()).update(seats[table])
            self._said = saying
            return elsewhere

        return await self._aside(attend)

    async def listen(self, hint: Callable[[str | None], None]) -> None:
        address = self._engine.url.set(drivername="postgresql")
        _, options = self._engine.dialect.create_connect_args(address)
        while True:
            with suppress(psycopg.Error):
                async with await psycopg.AsyncConnection.connect(autocommit=True, **options) as db:
                    await db.execute(f"LISTEN {_CHANNEL}")
                    hint(None)  # Whatever was said while we were away is lost.
                    async for notice in db.notifies():
                        process, _, table = notice.payload.partition(" ")
                        if process != self._process:
                            hint(table or None)
            await asyncio.sleep(0.5)

    async def wipe(self) -> None:
        """That is up to PostgreSQL's own vacuum."""

    def backup(self, target: Path) -> None:
        raise StorageError("This command copies SQLite files. For PostgreSQL, use pg_dump.")

    def close(self) -> None:
        if self._said:
            with suppress(exc.DBAPIError), self._transaction() as db:
                db.execute(presence.delete().where(presence.c.process == self._process))
                self._announce(db, {""})
            self._said = {}
        super().close()

    def _transaction(self) -> AbstractContextManager[Connection]:
        return self._engine.begin()

    def _announce(self, db: Connection, tables: Set[str]) -> None:
        db.execute(_NOTIFY, {"hints": [f"{self._process} {table}" for table in tables]})

    async def _aside(self, work: Callable[[], T]) -> T:
        return await _in_time(super()._aside(work), PATIENCE)


def _prepare(db: Connection, location: str) -> str | None:
    """Returns the revision that it found."""
    # Of several servers that start together, one migrates while the others wait here.
    db.execute(select(func.pg_advisory_xact_lock(_MIGRATING)))
    if not migrate.is_current(found := migrate.revision(db, location)):
        migrate.upgrade(db)
    db.execute(presence.delete().where(presence.c.heard < func.now() - timedelta(days=1)))
    return found


async def _in_time(answer: Awaitable[T], seconds: float) -> T:
    try:
        return await asyncio.wait_for(answer, seconds)
    except TimeoutError:
        raise Unavailable("The database is not answering.") from None
