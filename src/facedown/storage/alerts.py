"""Where people's alerts go, and the alerts that wait. None of it is in the log.

Moves only add alerts and senders only delete them, so neither waits for the other's rows.
"""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, case, func, select, text, tuple_

from facedown.storage.errors import Conflict
from facedown.storage.schema import SILENCE, alerts, presence, recipients, server_keys
from facedown.storage.store import Store

Reason = Literal["trial", "nudged", "asked", "named", "awaited"]

# As text, since this is on a move's path and SQLAlchemy is slow to build a statement.
_POST = text(
    "INSERT INTO alerts (table_id, seat, entry, reason, written) "
    "SELECT table_id, seat, :entry, :reason, :written FROM recipients "
    "WHERE table_id = :table AND seat = :seat"
)


class Recipient(NamedTuple):
    """A seat that has asked for alerts. Times are Unix seconds."""

    table: str
    seat: str
    since: int
    """The move at which it asked, which tells this address from a later one."""
    kind: str
    host: str
    url: str
    p256dh: str
    auth: str
    language: str
    site: str
    """Our own address as this person reached it, for a server that knows no better one."""
    seen: float = 0
    """When the person was last at the table."""
    told: float = 0
    """When they were last sent an alert."""
    resting: float = 0
    """Nothing is sent before this: a sender has it in hand, or the service asked for time."""
    failures: int = 0

    def __repr__(self) -> str:
        return f"<{self.kind} alerts for seat {self.seat}>"


class Alert(NamedTuple):
    table: str
    seat: str
    entry: int
    """The move that gave rise to it."""
    reason: Reason
    written: float


class Due(NamedTuple):
    table: str
    seat: str
    host: str
    url: str
    at: float


# These are statements for a move's own transaction.


def adding(recipient: Recipient) -> Executable:
    return recipients.insert().values(tuple(recipient))


def removing(table: str, seat: str) -> Executable:
    return recipients.delete().where(_of(table, seat))


def withdrawing(table: str, entry: int) -> Executable:
    """The mentions in a line that has been removed."""
    return alerts.delete().filter_by(table_id=table, entry=entry, reason="named")


def posting(alert: Alert) -> Executable:
    """It adds nothing for a seat that has no address here, as at a table that was imported."""
    return _POST.bindparams(**alert._asdict())


class AlertStore:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def at_table(self, table: str) -> dict[str, Recipient]:
        found = await self._recipients(recipients.c.table_id == table)
        return {recipient.seat: recipient for recipient in found}

    async def sharing(self, url: str) -> list[Recipient]:
        return await self._recipients(recipients.c.url == url)

    async def trial_waits(self, table: str, seat: str) -> bool:
        query = select(alerts).filter_by(table_id=table, seat=seat, reason="trial")
        return await self._store.ask(lambda db: bool(db.execute(query).all()))

    async def soonest(self, delay: float, besides: Collection[str], limit: int) -> list[Due]:
        """Those with an alert waiting and when to look at each, `besides` these hosts and URLs."""
        who = recipients.c
        ripe = case(
            (alerts.c.reason == "trial", alerts.c.written),
            else_=_later(alerts.c.written, who.seen) + delay,
        )
        at = func.min(_later(ripe, who.resting)).label("at")
        query = (
            select(who.table_id, who.seat, who.host, who.url, at)
            .join_from(alerts, recipients)
            .where(who.host.not_in(besides), who.url.not_in(besides))
            .group_by(who.table_id, who.seat)
            .order_by(at)
            .limit(limit)
        )
        return await self._store.ask(lambda db: [Due(*found) for found in db.execute(query)])

    async def claim(
        self, due: Due, now: float, until: float
    ) -> tuple[Recipient, list[Alert]] | None:
        """Take a seat's alerts in hand, oldest first. Of all who try, one gets them."""
        free = _of(due.table, due.seat) & (recipients.c.resting <= now)
        take = recipients.update().where(free).values(resting=until).returning(recipients)
        theirs = select(alerts).where(alerts.c.table_id == due.table, alerts.c.seat == due.seat)

        def claim(db: Connection) -> tuple[Recipient, list[Alert]] | None:
            if not (found := db.execute(take).all()):
                return None
            waiting = db.execute(theirs.order_by(alerts.c.entry))
            return Recipient._make(found[0]), [Alert(*alert) for alert in waiting]

        return await self._store.change(claim)

    async def release(self, recipient: Recipient, done: Iterable[Alert]) -> None:
        """End a claim, keeping its `told`, `resting` and `failures`."""
        same = _of(recipient.table, recipient.seat) & (recipients.c.since == recipient.since)
        keep = {name: getattr(recipient, name) for name in ("told", "resting", "failures")}
        keys = [alert[:4] for alert in done]

        def release(db: Connection) -> None:
            db.execute(recipients.update().where(same).values(keep))
            if keys:
                db.execute(alerts.delete().where(tuple_(*alerts.primary_key).in_(keys)))

        await self._store.change(release)

    async def release_all(self) -> None:
        """For a server that has the database to itself, and so knows that every claim is stale."""
        resting = recipients.c.resting > 0
        if await self._store.ask(lambda db: db.scalar(select(resting).where(resting).limit(1))):
            await self._change(recipients.update().where(resting).values(resting=0))

    async def rest(self, url: str, until: float) -> None:
        sooner = (recipients.c.url == url) & (recipients.c.resting < until)
        await self._change(recipients.update().where(sooner).values(resting=until))

    async def note_seen(self, seen: Mapping[tuple[str, str], float]) -> None:
        await self._change(
            *(
                recipients.update().where(_of(*key), recipients.c.seen < at).values(seen=at)
                for key, at in sorted(seen.items())
            )
        )

    async def note_language(self, seats: Iterable[tuple[str, str]], language: str) -> None:
        await self._change(
            *(recipients.update().where(_of(*key)).values(language=language) for key in seats)
        )

    async def is_connected(self, table: str, seat: str) -> bool:
        """To any of the processes that share the database, as they last said."""
        if not self._store.shared:
            return False
        said = select(presence.c.seats[table]).where(presence.c.heard > func.now() - SILENCE)
        return await self._store.ask(lambda db: any(seat in (s or ()) for s in db.scalars(said)))

    async def key(self, name: str, fresh: str) -> str:
        """The secret of this name, which is `fresh` if there was none."""
        kept = select(server_keys.c.secret).where(server_keys.c.name == name)
        while (secret := await self._store.ask(lambda db: db.scalar(kept))) is None:
            with suppress(Conflict):  # another process was first
                await self._change(server_keys.insert().values(name=name, secret=fresh))
        return str(secret)

    async def _recipients(self, which: ColumnElement[bool]) -> list[Recipient]:
        query = select(recipients).where(which)
        return await self._store.ask(lambda db: [Recipient(*found) for found in db.execute(query)])

    async def _change(self, *statements: Executable) -> None:
        await self._store.change(lambda db: [db.execute(each).rowcount for each in statements])


def _of(table: str, seat: str) -> ColumnElement[bool]:
    return (recipients.c.table_id == table) & (recipients.c.seat == seat)


def _later(one: ColumnElement[Any], other: ColumnElement[Any]) -> ColumnElement[Any]:
    return case((one > other, one), else_=other)
