"""A SQLite database as files on a disk: making them, copying them, and missing them."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from facedown.storage.errors import Corrupt, StorageError, cause, is_damage

DURABLE = ("synchronous=FULL", "fullfsync=ON")
"""Without the second, macOS leaves a commit in the drive's own cache."""


def provide(path: Path) -> bool:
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


class InPlace:
    """SQLite writes on without a word to files that have lost their names, where none will look."""

    def __init__(self, path: Path) -> None:
        files = (path, Path(f"{path}-wal"), Path(f"{path}-shm"))
        self._seen = {file: file.stat() for file in files if file.exists()}

    def missing(self) -> Path | None:
        """A file that has since been deleted, moved or replaced."""
        for file, seen in self._seen.items():
            try:
                if not os.path.samestat(file.stat(), seen):
                    return file
            except OSError:
                return file
        return None


def how_to_restore(copy: Path, database: Path) -> str:
    name = database.name
    return (
        f"stop the server; in {database.parent}, move away {name}, {name}-wal and {name}-shm if "
        f"they are there; rename {copy.name} to {name}; and start the server again."
    )


def rescue_reminder(location: str) -> str | None:
    """For start-up: whoever just restarts after a rescue would otherwise find no tables."""
    if "://" in location:
        return None
    database = Path(location)
    if not (copies := set(database.parent.glob("rescued-*.sqlite")) - {database}):
        return None
    latest = max(copies)
    return (
        f"{latest} holds tables that were rescued when a database's files went missing. They are "
        f"not being served. To go back to them: {how_to_restore(latest, database)} "
        "If you do not need that file, move or delete it."
    )


@contextmanager
def scratch_copy(path: Path, within: Path | None = None) -> Iterator[Path]:
    """The database with its latest moves, in a private folder where SQLite may write."""
    with TemporaryDirectory(prefix="facedown-", dir=within) as folder:
        copy = Path(shutil.copyfile(path, Path(folder, path.name)))
        if Path(f"{path}-wal").exists():
            shutil.copyfile(f"{path}-wal", f"{copy}-wal")
        yield copy


@contextmanager
def new_database(target: Path) -> Iterator[sqlite3.Connection]:
    """An empty database, which gets its name only when it is whole."""
    if target.exists():
        raise StorageError(f"{target} already exists. Choose another name.")
    partial = target.with_name(f"{target.name}.partial")
    with ExitStack() as held:
        partial.unlink(missing_ok=True)
        partial.touch(mode=0o600)
        held.callback(partial.unlink, missing_ok=True)
        with closing(sqlite3.connect(partial)) as db:
            for pragma in DURABLE:
                db.execute(f"PRAGMA {pragma}")
            yield db
        partial.rename(target)


def back_up(source: sqlite3.Connection, target: Path) -> None:
    """SQLite copies pages without looking at them, so the copy is read through before it counts."""
    try:
        with new_database(target) as copy:
            source.backup(copy)
            if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
                raise Corrupt("No backup was made.")
    except (OSError, sqlite3.Error) as error:
        if is_damage(error):
            raise Corrupt("No backup was made.") from None
        raise StorageError(f"No backup could be made at {target}: {cause(error)}.") from None
