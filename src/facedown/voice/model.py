"""The model, as tables meet it: within its caps, and never waited for while it is down."""

import asyncio
import logging
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from facedown.settings import Settings
from facedown.storage import StorageError, Store
from facedown.storage.model_calls import Caps, Claim, Verdict, spend
from facedown.voice.failures import Down, Failure
from facedown.voice.prompt import Prompt

if TYPE_CHECKING:
    from facedown.voice.service import Service

LOADING = 120.0
"""Seconds that a call has when nobody is waiting, since a model may take a minute to load."""
FIRST_REST, LONGEST_REST = 2.0, 300.0
"""Seconds between trials of a model that is down, doubling from one to the other."""
HOPELESS = 5
"""Unusable replies in a row, after which it is as good as down."""
_DAY = 24 * 60 * 60

log = logging.getLogger("facedown")


class Model:
    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._store = store
        self._caps = Caps(table=settings.narrator_table_calls, all=settings.narrator_calls)
        self._service: Service | None = None
        self._loading = asyncio.Lock()
        self._unusable = 0
        self._rest = 0.0
        """Nothing while it is up."""
        self._next_trial = 0.0
        self._trial: asyncio.Task[None] | None = None
        self._spent: set[str | None] = set()
        """The tables that have reached their cap today, and None if the server has."""
        self._today = 0

    def has_calls_for(self, code: str) -> bool:
        if self._today != (today := int(time.time() // _DAY)):
            self._today, self._spent = today, set()
        return self._spent.isdisjoint((code, None))

    @property
    def is_up(self) -> bool:
        return not self._rest

    @property
    def is_due_a_trial(self) -> bool:
        idle = self._trial is None or self._trial.done()
        return not self.is_up and idle and time.monotonic() >= self._next_trial

    async def write(self, code: str, prompt: Prompt, moment: int | None = None) -> str | None:
        """Of the servers that ask for one `moment` of a table, only one makes the call."""
        wait, now = self._settings.narrator_wait, time.time()
        claim = Claim(moment, now, now + wait) if moment is not None else None
        match await self._spend(code, claim if self._store.shared else None):
            case "granted":
                return await self._call(prompt, wait)
            case "taken":  # The other's move ends this wait, unless that server has died.
                await asyncio.sleep(wait + 1)
        return None

    def try_out(self, code: str, prompt: Prompt) -> None:
        """See whether it is back. Only a real prompt shows whether it is quick enough."""

        async def trial() -> None:
            if await self._spend(code, None) == "granted":
                began, wait = time.monotonic(), self._settings.narrator_wait
                answered = await self._call(prompt, max(LOADING, wait))
                if answered and time.monotonic() - began <= wait:
                    self._rest = 0
                    log.warning("The model is back.")
                    return
            self._rest_for(min(2 * self._rest, LONGEST_REST))

        self._trial = asyncio.create_task(trial())

    async def close(self) -> None:
        if self._trial:
            self._trial.cancel()
            await asyncio.wait([self._trial])
        if self._service:
            await self._service.close()

    async def _call(self, prompt: Prompt, patience: float) -> str | None:
        try:
            text = await (await self._loaded()).write(prompt, patience)
        except Failure as failure:
            self._unusable += 1
            if self.is_up and (isinstance(failure, Down) or self._unusable >= HOPELESS):
                log.warning("The packs' words are used until the model answers well. %s", failure)
                self._rest_for(FIRST_REST)
            return None
        self._unusable = 0
        return text

    def _rest_for(self, seconds: float) -> None:
        self._rest, self._next_trial = seconds, time.monotonic() + seconds

    async def _spend(self, code: str, claim: Claim | None) -> Verdict | None:
        """A call that cannot be counted is not made."""
        verdict = None
        with suppress(StorageError):
            verdict = await spend(self._store, code, self._today, self._caps, claim)
        if verdict == "table_capped":
            self._spent.add(code)
            log.warning("A table has made today's FACEDOWN_NARRATOR_TABLE_CALLS to the model.")
        elif verdict == "all_capped" and None not in self._spent:
            self._spent.add(None)
            log.warning("Today's FACEDOWN_NARRATOR_CALLS to the model have all been made.")
        return verdict

    async def _loaded(self) -> "Service":
        async with self._loading:
            if self._service is None:
                # Imports and certificates take a while, and moves must not wait for them.
                self._service = await asyncio.to_thread(_load, self._settings)
        return self._service


def _load(settings: Settings) -> "Service":
    from facedown.voice.service import Service

    return Service(settings)
