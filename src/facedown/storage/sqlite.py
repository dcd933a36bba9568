"""One file, served by one process.

Python's driver gives up the interpreter lock at every statement and every row, and behind a busy
event loop each return takes milliseconds. So a group of moves is one statement, and a log one row.
"""

import asyncio
import json
import logging
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, Executable, Select, create_engine, exc, func, select

from facedown.storage import files, migrate
from facedown.storage.errors import Corrupt, Gone, StorageError, cause, is_damage, sqlite_code
from facedown.storage.schema import Row
from facedown.storage.store import PATIENCE, READERS, Store

T = TypeVar("T")

_ROWS_A_STATEMENT = 1000
_BETWEEN_BODIES = "\x1e"
"""A control character, which JSON never holds unescaped."""
_NOT_TEXT = "This table's log is damaged: a move is not text."
_PRAGMAS = ("journal_mode=WAL", *files.DURABLE, "foreign_keys=ON", "secure_delete=ON")
_WIPING_WAITS = 20
"""Milliseconds for which moves are held up, while readers finish with the write-ahead log."""
_CANNOT_WRITE = (
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
)
_HEADS = """
    SELECT json_group_object(id, (SELECT max(seq) FROM log WHERE table_id = tables.id))
    FROM tables WHERE opened >= 0 AND id IN (SELECT value FROM json_each(?))
"""

_logger = logging.getLogger("facedown")


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path, *, serving: bool, reading: bool = False) -> None:
        self._pen = Lock()
        self._wiping: asyncio.Task[None] | None = None
        self._rescued = self._just_checked = False
        try:
            with ExitStack() as held:
                created = files.provide(path)
                try:
                    engine = held.enter_context(self._opened(path, serving=serving))
                except (OSError, exc.DBAPIError) as error:
                    # Even to read, SQLite makes files beside the database.
                    if not (reading and _cannot_write(error)):
                        raise
                    copy = held.enter_context(files.scratch_copy(path))
                    engine = held.enter_context(self._opened(copy, serving=False))
                self._files = files.InPlace(path) if serving else None
                self._held = held.pop_all()
        except (OSError, exc.DBAPIError) as error:
            if is_damage(error):
                raise Corrupt(f"{path} cannot be opened.") from None
            raise StorageError(
                f"The database at {path} cannot be used: {cause(error)}. "
                "Choose another place with --database."
            ) from None
        super().__init__(engine, str(path), created=created, serving=serving)

    async def append(self, *rows: Row, also: Sequence[Executable] = ()) -> None:
        # Moves that arrive in one turn of the loop share a look, which is a tenth of a move.
        if not self._just_checked:
            self._check_files()
            self._just_checked = True
            asyncio.get_running_loop().call_soon(setattr, self, "_just_checked", False)
        await super().append(*rows, also=also)

    async def heads(self, tables: Collection[str]) -> dict[str, int]:
        codes = (json.dumps(list(tables)),)
        packed = await self._ask(lambda db: db.exec_driver_sql(_HEADS, codes).scalar_one())
        return dict(json.loads(packed))

    async def attend(
        self, here: Mapping[str, Set[str]], tables: Collection[str]
    ) -> dict[str, set[str]]:
        return {}

    async def listen(self, hint: Callable[[str | None], None]) -> None:
        await asyncio.Event().wait()

    async def wipe(self) -> None:
        """Freed space is zeroed as it goes, but the write-ahead log keeps old pages."""
        if not await self._wiped() and (self._wiping is None or self._wiping.done()):
            self._wiping = asyncio.create_task(self._keep_wiping())

    async def _keep_wiping(self) -> None:
        """Someone is in the middle of a long read, such as a backup."""
        while not await self._wiped():
            await asyncio.sleep(1)

    async def _wiped(self) -> bool:
        def empty_the_log() -> bool:
            with self._one_statement() as db:
                db.exec_driver_sql(f"PRAGMA busy_timeout={_WIPING_WAITS}")
                try:
                    return not db.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one()[0]
                finally:
                    db.exec_driver_sql(f"PRAGMA busy_timeout={PATIENCE * 1000}")

        with suppress(exc.DBAPIError):
            return await asyncio.get_running_loop().run_in_executor(self._readers, empty_the_log)
        return False

    def backup(self, target: Path) -> None:
        source = self._db.connection.dbapi_connection
        assert isinstance(source, sqlite3.Connection)
        with self._pen:
            files.back_up(source, target)

    def close(self) -> None:
        self._files = None  # Closing deletes two of them.
        super().close()
        self._held.close()

    @contextmanager
    def _opened(self, path: Path, *, serving: bool) -> Iterator[Engine]:
        self._path = path
        with ExitStack() as held:
            engine = _engine(path)
            held.callback(engine.dispose)
            self._db = held.enter_context(engine.connect())
            self._db.detach()  # From the pool, so that it closes last and checkpoints.
            if serving:
                held.enter_context(self._alone())
            self._prepare(serving=serving)
            yield engine

    async def _aside(self, work: Callable[[], T]) -> T:
        self._check_files()
        return await super()._aside(work)

    def _check_files(self) -> None:
        """Microseconds here; in the writer's thread, each look would wait for the interpreter."""
        if self._files and (file := self._files.missing()):
            error = Gone(
                f"{file} has been deleted, moved or replaced. If it was moved, move it back and "
                "play goes on. Restarting will not bring its tables back."
            )
            self._health.failed(error)
            if not self._rescued:
                self._rescued = True
                self._readers.submit(self._rescue)
            raise error

    def _rescue(self) -> None:
        """A deleted file can be read until it is closed, so this is the last chance to keep it."""
        target = self._path.with_name(f"rescued-{datetime.now():%Y%m%d-%H%M%S}.sqlite")
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            self.backup(target)
        except (OSError, StorageError) as error:
            _logger.error(
                "The tables could not be rescued. %s Unless the file can be moved back, stop the "
                "server, move away any -wal and -shm files, and copy your latest backup to %s.",
                error,
                self._path,
            )
        else:
            _logger.warning(
                "Every table has been copied to %s. Unless the file can be moved back: %s",
                target,
                files.how_to_restore(target, self._path),
            )

    @contextmanager
    def _alone(self) -> Iterator[None]:
        lock = FileLock(f"{self._path}.lock", thread_local=False)
        try:
            lock.acquire(timeout=0.5)
        except Timeout:
            raise StorageError(
                f"Another Facedown is already serving {self._path}. Stop it, or choose another "
                "file with --database. To run several at once, use PostgreSQL."
            ) from None
        try:
            yield
        finally:
            lock.release()

    def _prepare(self, *, serving: bool) -> None:
        with self._db.begin():
            found = migrate.revision(self._db, str(self._path))
            for pragma in _PRAGMAS:
                self._db.exec_driver_sql(f"PRAGMA {pragma}")
        if not migrate.is_current(found):
            with ExitStack() as held:
                if not serving:
                    held.enter_context(self._alone())
                if found:
                    name = f"{self._path.name}.{found}-{datetime.now():%Y%m%d-%H%M%S}.backup"
                    self.backup(self._path.with_name(name))
                with self._transaction() as db:
                    migrate.upgrade(db)
        elif serving:
            # A file that can only be read should be refused now, and not at the first move.
            with self._transaction() as db:
                db.exec_driver_sql("DELETE FROM presence WHERE 0")

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with self._pen, self._db.begin():
            self._db.exec_driver_sql("BEGIN IMMEDIATE")
            yield self._db

    def _announce(self, db: Connection, tables: Set[str]) -> None:
        """There is nobody to tell."""

    def _insert(self, rows: Sequence[Row], also: Sequence[Executable]) -> None:
        if len(rows) > _ROWS_A_STATEMENT or any(row.seq == 0 for row in rows):
            super()._insert(rows, also)
            return
        places = ",".join(["(?,?,?,?,?,?,?)"] * len(rows))
        values = tuple(value for row in rows for value in row)
        with self._transaction() if also else self._one_statement() as db:
            db.exec_driver_sql(f"INSERT INTO log VALUES {places}", values)
            for statement in also:
                db.execute(statement)

    @contextmanager
    def _one_statement(self) -> Iterator[Connection]:
        with self._pen, self._db.begin():
            yield self._db

    def _rows(self, db: Connection, query: Select[*tuple[Any, ...]]) -> list[Row]:
        # Bodies go apart, since quoting JSON inside JSON would triple the time.
        row = query.subquery().c
        heads = func.json_array(row.table_id, row.seq, row.at, row.game, row.request, row.snapshot)
        packed = select(func.json_group_array(heads), func.group_concat(row.body, _BETWEEN_BODIES))
        try:
            listed, bodies = db.execute(packed).one()
        except exc.OperationalError as error:
            if cause(error).startswith(("Could not decode", "JSON cannot hold")):
                raise StorageError(_NOT_TEXT) from None
            raise
        columns, texts = json.loads(listed), [] if bodies is None else bodies.split(_BETWEEN_BODIES)
        if len(columns) != len(texts):
            raise StorageError(_NOT_TEXT)
        pairs = zip(columns, texts, strict=True)
        return sorted([Row._make((*head[:5], body, head[5])) for head, body in pairs])


def _cannot_write(error: Exception) -> bool:
    return isinstance(error, OSError) or sqlite_code(error) in _CANNOT_WRITE


def _engine(path: Path) -> Engine:
    return create_engine(
        URL.create("sqlite", database=str(path)),
        # With no isolation level the driver begins nothing itself: a statement is its own commit.
        connect_args={"isolation_level": None, "timeout": PATIENCE},
        pool_size=READERS + 1,
        hide_parameters=True,
    )
