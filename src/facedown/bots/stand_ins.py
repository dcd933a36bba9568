"""Plays the seats that have been given to bots, at a pace that people can read."""

import asyncio
import logging

from facedown.bots.plan import Plan, next_plan
from facedown.engine.errors import Refused
from facedown.engine.text import MAX_POST
from facedown.engine.words import plainly
from facedown.storage import Unavailable
from facedown.tables.events import Noted, Said
from facedown.tables.rules import ideas
from facedown.tables.rules.draft import Draft
from facedown.tables.table import Table

_BEAT = 1.2
_CHARACTERS_A_SECOND = 28
_LONGEST_READ = 7.0
_PATIENCE = 8.0
_RETRY = 3.0

log = logging.getLogger("facedown")


class StandIns:
    """Keeps nothing that matters: a stand-in's notes are in the log, so it survives a restart."""

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._timers: dict[str, tuple[int, asyncio.TimerHandle]] = {}
        self._moving: set[asyncio.Task[None]] = set()

    def on_change(self, table: Table) -> None:
        awake = _awake(table)
        if pending := self._timers.get(table.code):
            if awake and pending[0] == table.version:
                return
            self._timers.pop(table.code)[1].cancel()
        if awake:
            self._after(_BEAT * self._pace, table, None)

    async def rest(self) -> None:
        await asyncio.gather(*self._moving)
        for _, timer in self._timers.values():
            timer.cancel()

    def _after(self, seconds: float, table: Table, plan: Plan | None) -> None:
        loop = asyncio.get_running_loop()
        timer = loop.call_later(seconds, self._wake, table, plan)
        self._timers[table.code] = (table.version, timer)

    def _wake(self, table: Table, plan: Plan | None) -> None:
        version, _ = self._timers.pop(table.code)
        if plan is not None:
            task = asyncio.create_task(self._carry_out(table, plan, version))
            self._moving.add(task)
            task.add_done_callback(self._moving.discard)
        elif plan := _next_plan(table):
            pause = _reading_time(table) + _PATIENCE * plan.step.patient
            self._after(pause * self._pace, table, plan)

    async def _carry_out(self, table: Table, plan: Plan, version: int) -> None:
        try:
            await table.write(lambda draft: _write(draft, plan, version))
        except (Refused, Unavailable) as error:
            log.warning("A stand-in at table %s could not move: %s", table.code, error)
            if _awake(table) and table.code not in self._timers:
                self._after(_RETRY, table, None)


def _awake(table: Table) -> bool:
    room = table.room
    return bool(room.stand_ins and table.audience.here) and not (room.paused or table.deleted)


def _next_plan(table: Table) -> Plan | None:
    draft = table.draft()
    roles = draft.state.cast.roles
    bots = {seat: role for seat, role in roles.items() if seat in draft.room.stand_ins}
    return next_plan(draft.game, bots, lambda seat: ideas.scene(draft, seat))


def _reading_time(table: Table) -> float:
    latest = table.story(limit=1).entries[-1]
    length = len(latest.text) + sum(len(plainly(told.words)) for told in latest.told)
    return min(length / _CHARACTERS_A_SECOND, _LONGEST_READ)


def _write(draft: Draft, plan: Plan, version: int) -> None:
    """A plan is dropped if the table has moved since, which is why two servers never both act."""
    if draft.history.version != version:
        return
    draft.seat, draft.by_stand_in, step = plan.seat, True, plan.step
    if step.move is None:
        draft.emit(Said(text=step.say[:MAX_POST]))
    else:
        draft.play(plan.seat, step.move)
    if plan.drawn or step.notes is not None:
        draft.emit(Noted(seat=plan.seat, drawn=plan.drawn, notes=step.notes))
