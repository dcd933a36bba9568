"""Reads a table's log into memory, a little at a time so that other tables go on."""

import sys
from collections.abc import Mapping

from facedown.engine.base import Event
from facedown.engine.game import AnyGame
from facedown.engine.words import _
from facedown.storage import Row, StorageError, Store, Unavailable
from facedown.tables.errors import Damaged, NoSuchTable
from facedown.tables.events import CopiesErased
from facedown.tables.log.history import STEP, History
from facedown.tables.log.record import Record
from facedown.tables.pacing import Pace

_PAGE = 500
"""Rows read at once. The thread that unpacks them keeps the interpreter meanwhile."""


async def load_history(
    store: Store, code: str, games: Mapping[str, AnyGame], before: int = sys.maxsize
) -> History:
    history, pace = History(games), Pace()
    head = (await store.heads([code])).get(code, 0) if store.shared else before
    rows = await _read(store, code, 0, before)
    while rows:
        for start in range(0, len(rows), STEP):
            history.take_in(rows[start : start + STEP])
            await pace.keep()
        if len(rows) < _PAGE - 1:
            break
        # Starting at the latest known move shows whether the table is still there.
        rows = (await _read(store, code, history.version, before))[1:]
    if any(map(changes_the_past, history.records[head + 1 :])):  # by another process, just now
        return await load_history(store, code, games, before)
    await history.settle()
    return history


def changes_the_past(record: Record[Event]) -> bool:
    """Whether the rows before it must be read again."""
    return any(isinstance(event, CopiesErased) for event in record.events)


async def _read(store: Store, code: str, start: int, end: int) -> list[Row]:
    try:
        rows = await store.read(code, start, min(_PAGE, end - start))
    except Unavailable:
        raise
    except StorageError as error:
        raise Damaged(
            _("This table cannot be opened: its part of the database is damaged.")
        ) from error
    if not rows:
        raise NoSuchTable
    return rows
