"""Today's calls to a language model, counted here so that a cap outlives a restart and is shared.

A count is no part of its table, so deleting that gives nothing back. A later day clears it.
"""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, select, text

from facedown.storage.schema import model_calls
from facedown.storage.store import Store

Verdict = Literal["granted", "taken", "table_capped", "all_capped"]

_ALL = ""
# Both databases spell this alike, though SQLAlchemy has a form for each.
_COUNT = text(
    "INSERT INTO model_calls (day, table_id, calls, moment, until) "
    "VALUES (:day, :code, :calls, -1, 0) "
    "ON CONFLICT (day, table_id) DO UPDATE SET calls = model_calls.calls + excluded.calls"
)


class Caps(NamedTuple):
    table: int
    all: int


class Claim(NamedTuple):
    """One server's, to write a table's next line. Times are Unix seconds."""

    moment: int
    """The move that the line follows."""
    now: float
    until: float


async def spend(store: Store, code: str, day: int, caps: Caps, claim: Claim | None) -> Verdict:
    """Count a call, unless it is past a cap or another server is making it."""
    today = model_calls.c.day == day
    counts = select(model_calls).where(today, model_calls.c.table_id.in_((code, _ALL)))

    def spend(db: Connection) -> Verdict:
        # The first locks the row for all tables, so that servers take turns from here.
        db.execute(_COUNT, [{"day": day, "code": each, "calls": 0} for each in (_ALL, code)])
        found = {row.table_id: row for row in db.execute(counts)}
        if claim and claim.moment <= found[code].moment and claim.now < found[code].until:
            return "taken"
        if found[_ALL].calls >= caps.all:
            return "all_capped"
        if found[code].calls >= caps.table:
            return "table_capped"
        if not found[_ALL].calls:
            db.execute(model_calls.delete().where(model_calls.c.day < day))
        db.execute(_COUNT, [{"day": day, "code": each, "calls": 1} for each in (_ALL, code)])
        if claim:
            its_own = model_calls.update().where(today, model_calls.c.table_id == code)
            db.execute(its_own.values(moment=claim.moment, until=claim.until))
        return "granted"

    return await store.change(spend)
