"""Plays the seats that have been given to bots, at a pace that people can read."""

import asyncio
import logging
import random
from collections.abc import Iterator

from facedown.bots import waits
from facedown.bots.plan import Plan, next_plan
from facedown.bots.voice import Voice
from facedown.engine.base import Move, Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.engine.improv.scene import Step
from facedown.engine.text import MAX_POST
from facedown.storage import StorageError
from facedown.tables.moves import ChooseWay, CreditModel, GiveHint, OfferWays, Say, TakeNotes
from facedown.tables.table import Table

_RETRY = 3.0

log = logging.getLogger("facedown")


class _Wait(Frozen):
    version: int
    hurried_by: frozenset[Seat]
    plan: Plan | None
    """None until the bots have thought."""
    timer: asyncio.TimerHandle


class StandIns:
    """Keeps nothing that matters: a stand-in's notes are in the log, so it survives a restart."""

    def __init__(self, pace: float, voice: Voice | None = None) -> None:
        self._pace = pace
        self._voice = voice or Voice()
        self._timers: dict[str, _Wait] = {}
        self._moving: set[asyncio.Task[None]] = set()
        self._refused: dict[str, int] = {}
        """The version at which each table was last warned of."""

    def on_change(self, table: Table) -> None:
        awake, plan = _awake(table), None
        if pending := self._timers.get(table.code):
            if awake and pending.version == table.version:
                if pending.hurried_by == table.hurried_by:
                    return
                plan = pending.plan
            self._timers.pop(table.code).timer.cancel()
        if not awake:
            self._refused.pop(table.code, None)
        elif plan:
            self._after(waits.pause(table, plan.step, self._pace), table, plan)
        else:
            self._after(waits.beat(table, self._pace), table, None)

    async def rest(self) -> None:
        await self._voice.close()
        await asyncio.gather(*self._moving)
        for wait in self._timers.values():
            wait.timer.cancel()

    def _after(self, seconds: float, table: Table, plan: Plan | None) -> None:
        loop = asyncio.get_running_loop()
        timer = loop.call_later(seconds, self._wake, table, plan)
        self._timers[table.code] = _Wait(
            version=table.version, hurried_by=table.hurried_by, plan=plan, timer=timer
        )

    def _wake(self, table: Table, plan: Plan | None) -> None:
        version = self._timers.pop(table.code).version
        if plan is not None:
            self._voice.begin(table, plan)
            task = asyncio.create_task(self._carry_out(table, plan, version))
            self._moving.add(task)
            task.add_done_callback(self._moving.discard)
        elif plan := self._voice.kept(table) or _next_plan(table):
            if not (plan.step.patient or table.just_undone):  # or it may well not be wanted
                self._voice.begin(table, plan)
            self._after(waits.pause(table, plan.step, self._pace), table, plan)

    async def _carry_out(self, table: Table, plan: Plan, version: int) -> None:
        words = await self._voice.words(table, plan)
        try:
            await table.move_bot(plan.seat, version, *_moves(plan, words))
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
    if choice := public.choice:  # Unless a person is first, chance chooses.
        move = ChooseWay(way=random.randrange(len(choice.ways)))
        return Plan(seat=choice.seat, step=Step(move=move), drawn=())
    bots = {seat: role for seat, role in public.view.roles.items() if seat in table.room.stand_ins}
    return next_plan(public.game, bots, table.scene)


def _moves(plan: Plan, words: str | None = None) -> Iterator[Move]:
    """`words` are a model's, in place of the pack's."""
    step, text = plan.step, {"text": words} if words else {}
    if step.move is not None:
        # The plan's version does the job of a prompt.
        yield step.move.model_copy(update={"prompt": None, **text})
    elif step.say:
        yield Say(text=words or step.say[:MAX_POST])
    if words:
        yield CreditModel()
    if step.hint is not None:
        yield GiveHint(hint=step.hint)
    yield from step.board
    if step.ways:
        yield OfferWays(ways=step.ways)
    if plan.drawn or step.notes is not None:
        yield TakeNotes(drawn=plan.drawn, notes=step.notes)
