"""Takes what a move removes out of the database, in that move's own transaction."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from facedown.engine.base import Event
from facedown.storage import Statement, StorageError, Store, erasing
from facedown.tables.events import CopiesErased, Renamed
from facedown.tables.log.erasure.copies import without_copies
from facedown.tables.log.history import STEP, History
from facedown.tables.log.record import Record, to_row
from facedown.tables.pacing import Pace
from facedown.tables.rules.draft import Draft


async def erase(code: str, draft: Draft, erased: Sequence[Record[Event]]) -> None:
    """Add to the draft all that it takes to store these records, and to be rid of any copies."""
    history, pace, rows = draft.history, Pace(), []
    copies = await without_copies(history, erased)
    changed = {record.seq: record for record in (*erased, *copies)}.values()
    for record in changed:
        rows.append(to_row(code, record))
        await pace.keep()
    draft.erases = True
    draft.also += erasing.rewriting(rows)
    if played := [new.seq for new in changed if new.plays != history.records[new.seq].plays]:
        draft.also.append(erasing.dropping_snapshots(code, since=min(played)))
    if copies:
        draft.emit(CopiesErased(entries=tuple(new.seq for new in copies if _shows(history, new))))


async def erase_leftovers(store: Store, code: str, history: History) -> None:
    """Format 1 only marked a line as removed. If this fails, the next opening tries again."""
    if not (lengths := history.left_over):
        return
    left = [history.records[version] for version in sorted(lengths)]
    played = [record.seq for record in left if record.plays]
    with suppress(StorageError):
        if played:
            await store.change(_doing([erasing.dropping_snapshots(code, since=played[0])]))
        for start in range(0, len(left), STEP):
            rows = [to_row(code, record) for record in left[start : start + STEP]]
            await store.change(
                _doing([erasing.rewriting_unchanged(row, lengths[row.seq]) for row in rows])
            )
        await store.wipe()


def _doing(statements: Sequence[Statement]) -> Callable[[Any], object]:
    return lambda db: [db.execute(statement).rowcount for statement in statements]


def _shows(history: History, new: Record[Event]) -> bool:
    """Whether its entry in the story has changed, which an idea's or a note's never does."""
    renames = any(isinstance(event, Renamed) for event in new.events)
    return renames or new.plays != history.records[new.seq].plays
