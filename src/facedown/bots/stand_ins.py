"""Plays the seats that have been given to bots, at a pace that people can read."""

import asyncio
import logging
from collections.abc import Iterator

from facedown.bots.plan import Plan, next_plan
from facedown.engine.base import Move
from facedown.engine.errors import Refused
from facedown.engine.text import MAX_POST
from facedown.engine.words import plainly
from facedown.storage import StorageError
from facedown.tables.moves import GiveHint, Say, TakeNotes
from facedown.tables.story.reader import SPECTATOR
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
        self._refused: dict[str, int] = {}
        """The version at which each table was last warned of."""

    def on_change(self, table: Table) -> None:
        awake = _awake(table)
        if pending := self._timers.get(table.code):
            if awake and pending[0] == table.version:
                return
            self._timers.pop(table.code)[1].cancel()
        if awake:
            self._after(_BEAT * self._pace, table, None)
        else:
            self._refused.pop(table.code, None)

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
            # After an undo, someone may well want to undo more, or to redo.
            patient = plan.step.patient or table.just_undone
            pause = _reading_time(table) + _PATIENCE * patient
            self._after(pause * self._pace, table, plan)

    async def _carry_out(self, table: Table, plan: Plan, version: int) -> None:
        try:
            await table.move_bot(plan.seat, version, *_moves(plan))
        except Refused as refusal:
            if self._refused.get(table.code) != version:
                self._refused[table.code] = version
                log.warning("A stand-in at table %s could not move: %s", table.code, refusal)
            self._try_again(table)
        except StorageError:  # The store has told the operator, once for every table.
            self._try_again(table)

    def _try_again(self, table: Table) -> None:
        if not _awake(table):
            self._refused.pop(table.code, None)
        elif table.code not in self._timers:
            self._after(_RETRY, table, None)


def _awake(table: Table) -> bool:
    room = table.room
    return bool(room.stand_ins and table.audience.here) and not (room.paused or table.deleted)


def _next_plan(table: Table) -> Plan | None:
    public = table.seen_by(None)
    bots = {seat: role for seat, role in public.view.roles.items() if seat in table.room.stand_ins}
    return next_plan(public.game, bots, table.scene)


def _reading_time(table: Table) -> float:
    latest = table.story(SPECTATOR).page(limit=1).entries[-1]
    length = len(latest.text) + sum(len(plainly(told.words)) for told in latest.told)
    return min(length / _CHARACTERS_A_SECOND, _LONGEST_READ)


def _moves(plan: Plan) -> Iterator[Move]:
    step = plan.step
    if step.move is not None:
        yield step.move.model_copy(update={"prompt": None})  # the plan's version does that job
    elif step.say:
        yield Say(text=step.say[:MAX_POST])
    if step.hint is not None:
        yield GiveHint(hint=step.hint)
    yield from step.board
    if plan.drawn or step.notes is not None:
        yield TakeNotes(drawn=plan.drawn, notes=step.notes)
