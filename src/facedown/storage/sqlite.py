"""One file, served by one process.

Python's driver gives up the interpreter lock at every statement and every row, and behind a busy
event loop each return takes milliseconds. So a group of moves is one statement, and a log one row.
"""

import asyncio
import json
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, Select, create_engine, exc, func, select

from facedown.storage import migrate
from facedown.storage.errors import StorageError, cause
from facedown.storage.schema import Row
from facedown.storage.store import PATIENCE, READERS, Store

_ROWS_A_STATEMENT = 1000
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path, *, serving: bool) -> None:
        self._path = path
        self._pen = Lock()
        try:
            with ExitStack() as held:
                path.parent.mkdir(parents=True, exist_ok=True)
                if not path.exists():
                    path.touch(mode=0o600)  # It will hold everyone's hands.
                engine = _engine(path)
                held.callback(engine.dispose)
                self._db = held.enter_context(engine.connect())
                self._db.detach()  # From the pool, so that it closes last and checkpoints.
                if serving:
                    held.enter_context(self._alone())
                self._prepare(serving=serving)
                self._held = held.pop_all()
        except (OSError, exc.DBAPIError) as error:
            raise StorageError(
                f"The database at {path} cannot be used: {cause(error)}. "
                "Choose another place with --database."
            ) from None
        super().__init__(engine, str(path))

    async def attend(
        self, here: Mapping[str, Set[str]], tables: Collection[str]
    ) -> dict[str, set[str]]:
        return {}

    async def listen(self, hint: Callable[[str | None], None]) -> None:
        await asyncio.Event().wait()

    def backup(self, target: Path) -> None:
        # The copy gets its name only when it is whole.
        partial = target.with_name(f"{target.name}.partial")
        try:
            if target.exists():
                raise StorageError(f"{target} already exists. Choose another name.")
            with ExitStack() as files:
                partial.unlink(missing_ok=True)
                partial.touch(mode=0o600)
                files.callback(partial.unlink, missing_ok=True)
                with (
                    closing(sqlite3.connect(self._path)) as source,
                    closing(sqlite3.connect(partial)) as copy,
                ):
                    source.backup(copy)
                partial.rename(target)
        except (OSError, sqlite3.Error) as error:
            raise StorageError(f"No backup could be made at {target}: {cause(error)}.") from None

    def close(self) -> None:
        super().close()
        self._held.close()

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

    def _insert(self, rows: Sequence[Row]) -> None:
        if len(rows) > _ROWS_A_STATEMENT or any(row.seq == 0 for row in rows):
            super()._insert(rows)
            return
        places = ",".join(["(?,?,?,?,?,?,?)"] * len(rows))
        values = tuple(value for row in rows for value in row)
        with self._pen, self._db.begin():
            self._db.exec_driver_sql(f"INSERT INTO log VALUES {places}", values)

    def _rows(self, db: Connection, query: Select[*tuple[Any, ...]]) -> list[Row]:
        packed = select(func.json_group_array(func.json_array(*query.subquery().c)))
        try:
            return sorted(map(Row._make, json.loads(db.execute(packed).scalar_one())))
        except exc.OperationalError as error:
            if cause(error).startswith(("Could not decode", "JSON cannot hold")):
                raise StorageError("This table's log is damaged: a move is not text.") from None
            raise


def _engine(path: Path) -> Engine:
    return create_engine(
        URL.create("sqlite", database=str(path)),
        # With no isolation level the driver begins nothing itself: a statement is its own commit.
        connect_args={"isolation_level": None, "timeout": PATIENCE},
        pool_size=READERS + 1,
        hide_parameters=True,
    )
