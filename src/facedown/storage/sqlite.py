"""One file, served by one process.

Python's driver gives up the interpreter lock at every statement and every row, and behind a busy
event loop each return takes milliseconds. So a group of moves is one statement, and a log one row.
"""

import asyncio
import json
import os
import sqlite3
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path
from threading import Lock
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, Executable, Select, create_engine, exc, func, select

from facedown.storage import migrate
from facedown.storage.errors import StorageError, cause
from facedown.storage.schema import Row
from facedown.storage.store import PATIENCE, READERS, Store

_ROWS_A_STATEMENT = 1000
_BETWEEN_BODIES = "\x1e"
"""A control character, which JSON never holds unescaped."""
_NOT_TEXT = "This table's log is damaged: a move is not text."
_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON")
_HEADS = """
    SELECT json_group_object(id, (SELECT max(seq) FROM log WHERE table_id = tables.id))
    FROM tables WHERE id IN (SELECT value FROM json_each(?))
"""


class SqliteStore(Store):
    shared = False

    def __init__(self, path: Path, *, serving: bool) -> None:
        self._path = path
        self._pen = Lock()
        try:
            with ExitStack() as held:
                created = _provide(path)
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
        super().__init__(engine, str(path), created=created)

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

    def _insert(self, rows: Sequence[Row], also: Sequence[Executable]) -> None:
        if also or len(rows) > _ROWS_A_STATEMENT or any(row.seq == 0 for row in rows):
            super()._insert(rows, also)
            return
        places = ",".join(["(?,?,?,?,?,?,?)"] * len(rows))
        values = tuple(value for row in rows for value in row)
        with self._pen, self._db.begin():
            self._db.exec_driver_sql(f"INSERT INTO log VALUES {places}", values)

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


def _provide(path: Path) -> bool:
    """Make the file if need be, and say whether it is new. SQLite's own errors name no cause."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError):
        raise OSError("part of that path is a file, not a folder") from None
    if not path.exists():
        path.touch(mode=0o600)  # It will hold everyone's hands.
        return True
    if not os.access(path, os.R_OK):
        raise OSError("you do not have permission to read it")
    return False


def _engine(path: Path) -> Engine:
    return create_engine(
        URL.create("sqlite", database=str(path)),
        # With no isolation level the driver begins nothing itself: a statement is its own commit.
        connect_args={"isolation_level": None, "timeout": PATIENCE},
        pool_size=READERS + 1,
        hide_parameters=True,
    )
