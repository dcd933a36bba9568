"""Copies all that can still be read from a damaged SQLite file into a sound one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple

from sqlalchemy import StaticPool, create_engine

from facedown.storage import files, migrate, schema
from facedown.storage.errors import StorageError, cause

_LONGEST_GAP = 200_000
"""Unreadable rows in a run, after which the damage is taken to reach the end."""
_MOVES = "SELECT table_id, max(seq) FROM log GROUP BY table_id"
_HALF_TABLES = (
    "DELETE FROM log WHERE table_id IN (SELECT id FROM tables WHERE opened < 0)",
    "DELETE FROM tables WHERE opened < 0",
)
_TIDY = (
    "DELETE FROM log WHERE NOT json_valid(CAST(body AS TEXT))",
    "UPDATE log SET snapshot = NULL WHERE NOT json_valid(CAST(snapshot AS TEXT))",
    # Each move follows from the one before, so a table ends at its first gap.
    """DELETE FROM log WHERE rowid IN (
        SELECT id FROM (
            SELECT rowid AS id, seq, row_number() OVER (PARTITION BY table_id ORDER BY seq) AS place
            FROM log
        ) WHERE seq != place - 1
    )""",
    """DELETE FROM pictures
        WHERE entry > (SELECT max(seq) FROM log WHERE table_id = pictures.table_id)""",
    "DELETE FROM tables WHERE id NOT IN (SELECT table_id FROM log)",
    "INSERT OR IGNORE INTO tables (id, opened) SELECT table_id, at FROM log WHERE seq = 0",
)


class Salvaged(NamedTuple):
    whole: list[str]
    """The tables of which no move is known to be missing."""
    shortened: dict[str, tuple[int, int]]
    """For each, the moves kept and the moves that it is known to have had."""
    lost: list[str]


def salvage(path: Path, target: Path) -> Salvaged:
    """The damaged file is never opened by SQLite, so nothing is made worse."""
    try:
        with (
            files.new_database(target) as sound,
            files.scratch_copy(path, target.parent) as copy,
            closing(sqlite3.connect(copy)) as damaged,
        ):
            # Without this, SQLite reads nothing of a file that has been cut short.
            damaged.execute("PRAGMA writable_schema=ON")
            _check_whose(damaged, path)
            with create_engine(
                "sqlite://", creator=lambda: sound, poolclass=StaticPool
            ).begin() as db:
                migrate.upgrade(db)
            with sound:
                return _copy(damaged, sound)
    except (OSError, sqlite3.Error) as error:
        raise StorageError(f"Nothing could be salvaged from {path}: {cause(error)}.") from None


def _check_whose(damaged: sqlite3.Connection, path: Path) -> None:
    if not damaged.execute("PRAGMA table_info(log)").fetchall():
        raise sqlite3.DatabaseError("it holds no log of moves")
    for (found,) in _rows(damaged, schema.VERSION_TABLE, "version_num"):
        migrate.refuse_newer(found, str(path))


def _copy(damaged: sqlite3.Connection, sound: sqlite3.Connection) -> Salvaged:
    for name in schema.metadata.tables:
        if columns := [each[1] for each in damaged.execute(f"PRAGMA table_info({name})")]:
            listed, places = ",".join(f'"{each}"' for each in columns), ",".join("?" * len(columns))
            insert = f"INSERT OR IGNORE INTO {name} ({listed}) VALUES ({places})"
            sound.executemany(insert, _rows(damaged, name, listed))
    for statement in _HALF_TABLES:
        sound.execute(statement)
    had = {code: 0 for (code,) in sound.execute("SELECT id FROM tables")}
    had.update(sound.execute(_MOVES))
    for code in had:
        with suppress(sqlite3.DatabaseError):  # The index may remember moves that are gone.
            (last,) = damaged.execute(
                "SELECT max(seq) FROM log WHERE table_id = ?", [code]
            ).fetchone()
            had[code] = max(had[code], last or 0)
    for statement in _TIDY:
        sound.execute(statement)
    for name, orphan, *_ in sound.execute("PRAGMA foreign_key_check").fetchall():
        sound.execute(f"DELETE FROM {name} WHERE rowid = ?", [orphan])
    kept = dict(sound.execute(_MOVES))
    return Salvaged(
        whole=[code for code in kept if kept[code] == had[code]],
        shortened={code: (kept[code], had[code]) for code in kept if kept[code] < had[code]},
        lost=[code for code in had if code not in kept],
    )


def _rows(damaged: sqlite3.Connection, name: str, columns: str) -> Iterator[list[Any]]:
    """One at a time and through no index, so that a bad page costs only the rows that it held."""
    query = f"SELECT rowid, {columns} FROM {name} NOT INDEXED WHERE rowid > ? ORDER BY 1 LIMIT 1"
    place = gap = 0
    while gap < _LONGEST_GAP:
        try:
            found = damaged.execute(query, [place]).fetchone()
        except sqlite3.DatabaseError:
            place, gap = place + 1, gap + 1
            continue
        if found is None:
            return
        rowid, *row = found
        place, gap = max(rowid, place + 1), 0
        yield row
