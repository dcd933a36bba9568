"""All the tables of one process: opened, loaded on demand, and let go when idle."""

import asyncio
import contextlib
import itertools
import logging
import time
from collections.abc import Callable, Sequence

from facedown.engine.base import Options, Seat
from facedown.engine.dealer import Dealer, FairDealer
from facedown.engine.errors import Refused
from facedown.engine.game import AnyGame
from facedown.engine.improv.scene import Length
from facedown.storage import Conflict, StorageError, Store, pictures
from facedown.tables import events as e
from facedown.tables.codes import code_from, new_token, read_code
from facedown.tables.erasing import erase_leftovers
from facedown.tables.errors import Damaged, NoSuchTable
from facedown.tables.library import Library
from facedown.tables.log import record
from facedown.tables.log.history import History
from facedown.tables.log.loading import load_history
from facedown.tables.pacing import aside
from facedown.tables.pictures import UNUSED_FOR
from facedown.tables.register import Clock, Register
from facedown.tables.rules.bots import stand_ins
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import host, seats
from facedown.tables.table import Rider, Table

IDLE = 60.0
"""Seconds after which a table that nobody is listening to leaves memory."""
_ROLL_CALL = 3
"""Seconds between looks for tables that `facedown prune` has deleted."""
_SWEEP = 60 * 60

log = logging.getLogger("facedown")


class Lobby:
    def __init__(
        self, store: Store, library: Library, dealer: Dealer | None = None, clock: Clock = time.time
    ) -> None:
        self.store = store
        self.library = library
        self.tables: dict[str, Table] = {}
        self.observers: list[Callable[[Table], None]] = []
        """Called when a table has moved, been deleted, or seen someone come or go."""
        self.riders: list[Rider] = []
        self._dealer = dealer or FairDealer()
        self.clock = clock
        self._packs_read = False
        self._ending_votes: set[asyncio.Task[None]] = set()
        self._loading: dict[str, asyncio.Task[Table]] = {}

    async def open(
        self,
        game: AnyGame,
        options: Options,
        name: str,
        role: str | None,
        bot_roles: Sequence[str] = (),
        token: str = "",
        language: str = "en",
        length: Length = "usual",
    ) -> tuple[Table, Seat, str]:
        """Open a table, and return it with its host's seat and token.

        Given the `token` of one that has only just been opened, it returns that one.
        """
        await self.read_packs()
        token = token or new_token()
        code, history = code_from(token), History(self.library.games)
        draft = Draft(history, self.library, self._dealer, Register(self.clock).roll())
        draft.start(game, options, self.library.any_pack(game, language))
        if language != draft.room.language:
            draft.emit(e.LanguageSet(language=language))
        if length != draft.room.length:
            draft.emit(e.LengthChosen(length=length))
        seat = seats.sit(draft, name, role, token)
        draft.signature = record.Signature(seat=seat)
        for bot_role in bot_roles:
            stand_ins.add(draft, bot_role)
        first = draft.record()
        row = record.to_row(code, first)
        try:
            await self.store.append(row)
        except Conflict:
            table = await self.find(code)
            if table.seat_of(token) and not table.seen_by(None).under_way:
                return table, table.require_seat(token), token
            return await self.open(game, options, name, role, bot_roles, "", language, length)
        if code in self.tables or code in self._loading:  # a second tap was quicker to hear of it
            return await self.find(code), seat, token
        history.add(first, row, draft.state)
        return self._lay(code, history), seat, token

    async def read_packs(self) -> None:
        """Before the library's are used. The first time, it takes some tenths of a second."""
        if not self._packs_read:
            await aside(len, self.library.packs)
            self._packs_read = True

    async def find(self, typed: str) -> Table:
        """The table with this code, up to date."""
        code = typed if typed in self.tables else read_code(typed)
        if table := self.tables.get(code):
            table.touched = time.monotonic()
            if self.store.shared:
                await table.catch_up()
            await table.settled()
            if table.deleted:
                raise NoSuchTable
            return table
        if code not in self._loading:
            self._loading[code] = asyncio.create_task(self._load(code))
        return await asyncio.shield(self._loading[code])

    async def keep_house(self) -> None:
        await asyncio.gather(self._keep_tidy(), self._keep_swept())

    async def _keep_swept(self) -> None:
        await asyncio.sleep(_ROLL_CALL)  # start-up has enough to do
        while True:
            with contextlib.suppress(StorageError):
                await self.store.sweep(self.clock())
                await pictures.sweep(self.store, self.clock() - UNUSED_FOR)
                await self.store.wipe()  # in case a crash came just after a removal
            await asyncio.sleep(_SWEEP)

    async def _keep_tidy(self) -> None:
        for second in itertools.count(1):
            await asyncio.sleep(1)
            await self.tidy(time.monotonic() - IDLE)
            if second % _ROLL_CALL == 0 and not self.store.shared:  # or else `Peers` notices
                await self._close_the_deleted()

    async def _close_the_deleted(self) -> None:
        if tables := dict(self.tables):
            with contextlib.suppress(StorageError):
                stored = await self.store.heads(tables.keys())
                for code in tables.keys() - stored.keys():
                    await self.refresh(tables[code])

    async def tidy(self, idle_since: float) -> None:
        for table in list(self.tables.values()):
            table.forget_views()
            if table.audience.visits:
                table.audience.count_heads()
            if table.audience.listeners:
                table.touched = time.monotonic()
                table.show_absence()
            if not table.audience.listeners and table.touched < idle_since:
                self.tables.pop(table.code, None)
            elif table.in_doubt:
                await self.refresh(table)

    async def refresh(self, table: Table) -> None:
        """Catch a table up in the background, where nobody is waiting to be told of a fault."""
        try:
            await table.catch_up()
        except StorageError:
            table.in_doubt = True
        except Damaged as damage:
            log.error("Table %s: %s", table.code, damage)
            table.close()

    async def _load(self, code: str) -> Table:
        try:
            history = await load_history(self.store, code, self.library.games)
            await erase_leftovers(self.store, code, history)
            return self._lay(code, history)
        except Damaged as damage:
            log.error("Table %s: %s", code, damage)
            raise
        finally:
            del self._loading[code]

    def _lay(self, code: str, history: History) -> Table:
        table = Table(
            code,
            history,
            self.library,
            self.store,
            self._dealer,
            self._on_change,
            self.riders,
            self.clock,
        )
        self.tables[code] = table
        self._on_change(table)
        return table

    def _on_change(self, table: Table) -> None:
        if table.deleted:
            self.tables.pop(table.code, None)
        elif table.host_is_back:
            task = asyncio.create_task(self._end_votes(table))
            self._ending_votes.add(task)
            task.add_done_callback(self._ending_votes.discard)
        for observer in self.observers:
            observer(table)

    async def _end_votes(self, table: Table) -> None:
        with contextlib.suppress(StorageError, Refused):  # the host's next move tries again
            await table.note(host.end_votes)
