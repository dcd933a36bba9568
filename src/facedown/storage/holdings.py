"""The tokens that each browser holds, sealed with a secret that only that browser has."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, select

from facedown.storage.errors import Conflict
from facedown.storage.schema import holdings
from facedown.storage.store import Store

BROWSERS_A_TOKEN = 16
"""Past this the earliest is forgotten, so that one personal link cannot fill the disk."""


class Holding(NamedTuple):
    table: str
    hash: str
    """Of the token."""
    browser: str
    """A hash of the browser's secret."""
    sealed: str
    given: bool
    """Made in a handover. The browser may show its link again, but does not sit there."""
    since: float


class Holdings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def of(self, browser: str, table: str | None = None) -> list[Holding]:
        """At one table or at all, the earliest first."""
        query = select(holdings).filter_by(browser=browser).order_by(holdings.c.since)
        if table is not None:
            query = query.filter_by(table_id=table)
        return await self._store.ask(lambda db: [Holding(*found) for found in db.execute(query)])

    async def keep(self, new: Sequence[Holding]) -> None:
        def keep(db: Connection) -> None:
            for holding in new:
                token = (holdings.c.table_id == holding.table) & (holdings.c.hash == holding.hash)
                db.execute(holdings.delete().where(token, holdings.c.browser == holding.browser))
                db.execute(holdings.insert().values(tuple(holding)))
                latest = select(holdings.c.browser).where(token).order_by(holdings.c.since.desc())
                surplus = db.scalars(latest.offset(BROWSERS_A_TOKEN)).all()
                db.execute(holdings.delete().where(token, holdings.c.browser.in_(surplus)))

        with suppress(Conflict):  # a twin of this request was first, or the table is deleted
            await self._store.change(keep)
