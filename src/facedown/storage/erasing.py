"""The only changes that are ever made to a stored move: taking out what someone has removed."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Executable, case, func

from facedown.storage.schema import Row, log

_ROWS_A_STATEMENT = 200


def rewriting(rows: Sequence[Row]) -> Iterator[Executable]:
    """Give these rows of one table their new bodies."""
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        bodies = {row.seq: row.body for row in rows[start : start + _ROWS_A_STATEMENT]}
        these = log.update().where(log.c.table_id == rows[0].table, log.c.seq.in_(bodies))
        yield these.values(body=case(bodies, value=log.c.seq))


def rewriting_unchanged(row: Row, length: int) -> Executable:
    """Outside a move, when another process may have taken still more out of it meanwhile."""
    this = log.update().where(log.c.table_id == row.table, log.c.seq == row.seq)
    return this.where(func.length(log.c.body) == length).values(body=row.body)


def dropping_snapshots(table: str, since: int) -> Executable:
    later = log.update().where(log.c.table_id == table, log.c.seq >= since)
    return later.where(log.c.snapshot.is_not(None)).values(snapshot=None)
