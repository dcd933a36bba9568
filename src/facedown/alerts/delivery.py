"""One seat's waiting alerts: claimed, checked against the table, sent, and settled."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from facedown import languages
from facedown.alerts.addresses import Addresses
from facedown.alerts.choice import choose
from facedown.alerts.mentions import mentioned
from facedown.alerts.notice import Answer, notice
from facedown.engine.errors import Malformed, Refused
from facedown.storage.alerts import Alert, AlertStore, Due, Recipient
from facedown.tables.events import AlertsSet
from facedown.tables.lobby import Lobby
from facedown.tables.pacing import aside
from facedown.tables.rules.draft import Draft
from facedown.tables.story.reader import Reader
from facedown.tables.table import Table

if TYPE_CHECKING:
    from facedown.alerts.services import Services

PATIENCE = 10
"""Seconds that a service has to answer."""
CLAIM = 25
"""Seconds after which a process that took an alert in hand is taken to have died."""
FIRST_BACK_OFF, LONGEST_BACK_OFF = 1.0, 60 * 60
"""Seconds between tries, doubling from one to the other."""
MAX_FAILURES = 80
"""In a row, which takes about three days."""
_LOOK_AGAIN = 2
"""Seconds, at the least, between looks at someone who is still at the table."""
_AFTER_A_FAILURE = 0.5
"""Seconds. A service that fails at once would otherwise be called as fast as we can."""

log = logging.getLogger("facedown")


class Delivery:
    def __init__(
        self,
        lobby: Lobby,
        store: AlertStore,
        addresses: Addresses,
        delay: float,
        site_for: Callable[[str], str],
    ) -> None:
        self._lobby = lobby
        self._store = store
        self._addresses = addresses
        self._delay = delay
        self._site_for = site_for
        self._services: Services | None = None
        self._loading = asyncio.Lock()

    async def see_to(self, due: Due) -> None:
        now = time.time()
        if not (claimed := await self._store.claim(due, now, until=now + CLAIM)):
            return
        recipient, waiting = claimed
        try:
            table: Table | None = await self._lobby.find(due.table)
        except Refused:  # deleted or damaged
            table = None
        # A table that was salvaged may have lost the moves that these came with.
        if (
            not table
            or due.seat not in table.room.alerts
            or any(alert.entry > table.version for alert in waiting)
        ):
            await self._store.release(recipient._replace(resting=0), waiting)
            return
        present = await self._store.is_connected(*due[:2]) or due.seat in table.audience.here
        # They may have left just now, and that is not written yet.
        seen = max(recipient.seen, table.audience.seen.get(due.seat, 0))
        recipient = recipient._replace(seen=seen)
        stands = partial(_stands, table)
        choice = choose(recipient, waiting, stands, present=present, ripe=now - self._delay)
        if choice.send is None:
            resting = now + max(self._delay, _LOOK_AGAIN) if present else 0
            await self._store.release(recipient._replace(resting=resting), choice.stale)
            return

        answer = await self._send(table, recipient, choice.send)
        if answer.verdict == "sent":
            told = recipient.told if choice.send.reason == "trial" else now
            settled = recipient._replace(told=told, resting=0, failures=0)
            await self._store.release(settled, [*choice.stale, *choice.covered])
        elif answer.verdict == "dead":
            # Discord bans those who go on calling a dead webhook, for whichever seat.
            await self._drop(await self._store.sharing(recipient.url), answer)
        elif recipient.failures + 1 >= MAX_FAILURES:
            await self._drop([recipient], answer)
        else:
            await self._put_off(recipient, choice.stale, answer)

    async def services(self) -> "Services":
        async with self._loading:
            if self._services is None:
                # Imports and certificates take a while, and moves must not wait for them.
                self._services = await asyncio.to_thread(_load_services, self._store)
        return self._services

    async def close(self) -> None:
        if self._services:
            await self._services.close()

    async def _send(self, table: Table, recipient: Recipient, alert: Alert) -> Answer:
        try:
            address = self._addresses.of(recipient)
        except Malformed:
            return Answer(verdict="dead", cause="its host is no longer allowed")
        services, reader = await self.services(), Reader(seat=alert.seat)
        code = recipient.language
        language = languages.at_hand(code) or await aside(languages.find, code)
        said = notice(
            alert.reason,
            alert.seat,
            table.story(reader).entry(alert.entry).seat or alert.seat,
            services.names_for(address, table.room.names),
            language,
            game=table.seen_by(None).game.title,
            table=table.code,
            site=self._site_for(recipient.site),
        )
        return await services.send(address, said, PATIENCE)

    async def _put_off(self, recipient: Recipient, stale: list[Alert], answer: Answer) -> None:
        if not recipient.failures:
            log.warning("An alert to %s will be tried again: %s.", recipient.host, answer.cause)
        now, back_off = time.time(), min(FIRST_BACK_OFF * 2**recipient.failures, LONGEST_BACK_OFF)
        later = recipient._replace(
            resting=now + max(back_off, answer.wait), failures=recipient.failures + 1
        )
        await self._store.release(later, stale)
        if answer.wait:
            await self._store.rest(recipient.url, until=now + answer.wait)
        await asyncio.sleep(_AFTER_A_FAILURE)

    async def _drop(self, recipients: Sequence[Recipient], answer: Answer) -> None:
        for recipient in recipients:
            log.warning("An address for alerts at %s is dropped: %s.", recipient.host, answer.cause)
            with suppress(Refused):  # its table is deleted or damaged
                table = await self._lobby.find(recipient.table)
                await table.note(partial(_lose, recipient))


def _load_services(store: AlertStore) -> "Services":
    from facedown.alerts.services import Services

    return Services(store)


def _lose(recipient: Recipient, draft: Draft) -> None:
    """Unless they have given another address meanwhile."""
    since = draft.history.records[recipient.since + 1 :]
    changes = (event for record in since for event in record.events if isinstance(event, AlertsSet))
    if recipient.seat in draft.room.alerts and all(each.seat != recipient.seat for each in changes):
        draft.emit(AlertsSet(seat=recipient.seat, state="lost"))


def _stands(table: Table, alert: Alert) -> bool:
    room = table.room
    if alert.reason == "awaited":
        return alert.seat in table.seen_by(None).awaited
    if alert.reason == "asked":
        return bool(table.asks_put_to([alert.seat]))
    if alert.reason == "named":  # in a line that is still there, and that they may read
        line = table.story(Reader(seat=alert.seat)).entry(alert.entry).text
        return alert.seat in mentioned(line, {seat: room.names[seat] for seat in room.seats})
    return True
