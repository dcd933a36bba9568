"""Asking for alerts, stopping them, and keeping them going."""

import asyncio
import time
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress

from facedown.alerts import posting
from facedown.alerts.addresses import Address, Addresses
from facedown.alerts.attendance import Attendance
from facedown.alerts.delivery import Delivery
from facedown.alerts.sender import Sender
from facedown.engine.base import Seat
from facedown.settings import Settings
from facedown.storage import StorageError
from facedown.storage.alerts import AlertStore, Due, Recipient, adding, removing
from facedown.tables.events import AlertsSet
from facedown.tables.lobby import Lobby
from facedown.tables.rules.draft import Draft
from facedown.tables.table import Table

_A_MOMENT = 2
_RECONNECTING = 10
"""Seconds that open pages get, after a start, to show that their people are not away."""


class Alerts:
    def __init__(
        self,
        settings: Settings,
        lobby: Lobby,
        site_for: Callable[[str], str],
    ) -> None:
        """`site_for` gives our address now, for someone who once reached us at this one."""
        self.addresses = Addresses(settings.alert_hosts.split(","), settings.ntfy_url)
        self._delay = delay = settings.alert_delay
        self._shared = lobby.store.shared
        self._store = store = AlertStore(lobby.store)
        self._attendance = Attendance(store)
        self._delivery = Delivery(lobby, store, self.addresses, delay, site_for)
        self._sender = Sender(store, self._see_to, delay, shared=self._shared)
        lobby.riders.append(posting.along_with)
        lobby.observers.append(self._on_change)

    async def start(
        self, table: Table, token: str, address: Address, language: str, site: str
    ) -> None:
        """Send this seat's alerts there, in place of anywhere else, beginning with a trial."""

        def decide(draft: Draft) -> None:
            seat = table.require_seat(token)
            where = (address.kind, address.host, address.url, address.p256dh, address.auth)
            recipient = Recipient(table.code, seat, table.version + 1, *where, language, site)
            draft.also += [removing(table.code, seat), adding(recipient)]
            draft.emit(AlertsSet(seat=seat, state="on"))

        await table.note(decide)
        self._sender.expect(time.time())

    async def stop(self, table: Table, token: str) -> None:
        def decide(draft: Draft) -> None:
            if (seat := table.require_seat(token)) in draft.room.alerts | draft.room.alerts_lost:
                draft.emit(AlertsSet(seat=seat, state="off"))

        await table.note(decide)

    async def speak(self, language: str, seats: Collection[tuple[str, Seat]]) -> None:
        """From now on, alert these seats, each at its table, in this language."""
        if seats:
            await self._store.note_language(sorted(seats), language)

    async def recipients(self, table: Table) -> Mapping[Seat, Recipient]:
        """Each address is its own seat's secret."""
        return await self._store.at_table(table.code) if table.room.alerts else {}

    async def trial_waits(self, table: Table, seat: Seat) -> bool:
        return await self._store.trial_waits(table.code, seat)

    async def wait_for_trial(self, table: Table, seat: Seat) -> None:
        """For a moment only, so that a page can say how it went."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_A_MOMENT):
                while await self.trial_waits(table, seat):
                    await asyncio.sleep(0.1)

    async def push_key(self) -> str:
        """The public key that a browser subscribes with."""
        return await (await self._delivery.services()).public_key()

    def saw(self, table: Table, seats: Iterable[Seat]) -> None:
        """They have been back, though not in a way that makes them present."""
        self._attendance.saw(table, seats, time.time())

    async def run(self) -> None:
        """Until cancelled."""
        try:
            async with asyncio.TaskGroup() as chores:
                chores.create_task(self._attendance.keep())
                with suppress(StorageError):
                    if not self._shared:
                        await self._store.release_all()
                    if await self._store.soonest(self._delay, (), 1):
                        await asyncio.sleep(min(self._delay, _RECONNECTING))
                await self._sender.run()
        finally:
            with suppress(StorageError):
                await self._attendance.write()
            await self._delivery.close()

    async def _see_to(self, due: Due) -> None:
        await self._attendance.write()
        await self._delivery.see_to(due)

    def _on_change(self, table: Table) -> None:
        if table.room.alerts:
            self._attendance.count_heads(table)
            self._sender.expect(time.time() + self._delay)
