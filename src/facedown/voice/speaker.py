"""What the model is writing at each table: a bot's next line, and people's ideas."""

import asyncio
import re
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary

from facedown.bots.plan import Plan
from facedown.bots.voice import Voice
from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import replace
from facedown.engine.improv.scene import Idea, Step
from facedown.settings import Settings
from facedown.storage import Statement, StorageError
from facedown.tables.events import Suggested
from facedown.tables.lobby import Lobby
from facedown.tables.rules.bots.model import is_talk, only_goes_on, takes_back
from facedown.tables.rules.draft import Draft
from facedown.tables.table import Table
from facedown.voice.briefing import brief
from facedown.voice.model import Model
from facedown.voice.prompt import Prompt, fits, prompt_for

_OVERTAKEN = 2
"""Calls in a row that play may outrun. Then the pack speaks, or a brisk table would never hear."""
_RULES_TEXT = re.compile(r"^[(（].*[)）]$", re.MULTILINE)
"""A bracketed line speaks of the game and not of the story, so it stays word for word."""

Writing = asyncio.Task[str | None]


@dataclass
class _Line:
    plan: Plan
    version: int
    """At which that plan was made."""
    writing: Writing | None
    """None if it is left to the pack."""
    overtaken: int


class Speaker(Voice):
    def __init__(self, settings: Settings, lobby: Lobby) -> None:
        self._model = Model(settings, lobby.store)
        self._lines: WeakKeyDictionary[Table, _Line] = WeakKeyDictionary()
        self._writing: dict[tuple[Table, Seat], Writing] = {}
        self._closed = False
        lobby.observers.append(self._on_change)
        lobby.riders.append(self._on_move)

    # Bots

    def kept(self, table: Table) -> Plan | None:
        line = self._lines.get(table)
        return line.plan if line and all(map(is_talk, table.since(line.version))) else None

    def begin(self, table: Table, plan: Plan) -> None:
        plain, line = _story_of(plan.step), self._lines.get(table)
        if line and (line.plan.seat, _story_of(line.plan.step)) == (plan.seat, plain):
            line.plan, line.version = plan, table.version  # the same is still to be told
            return
        overtaken = line.overtaken + 1 if line else 0
        self._drop_line(table)
        if overtaken >= _OVERTAKEN:
            self._lines[table] = _Line(plan, table.version, None, overtaken)
        elif not table.hurried_by and (prompt := self._prompt(table, plan.seat, plain, plan.step)):
            work = self._model.write(table.code, prompt, _moment(table))
            writing = self._start(table, plan.seat, work)
            self._lines[table] = _Line(plan, table.version, writing, overtaken)

    async def words(self, table: Table, plan: Plan) -> str | None:
        line = self._lines.get(table)
        if line is None or line.plan is not plan or line.writing is None:
            return None
        await asyncio.wait([line.writing])
        if line.writing.cancelled() or not (text := line.writing.result()):
            return None
        return "\n".join([text, *_RULES_TEXT.findall(_text_of(plan.step))])

    def _on_change(self, table: Table) -> None:
        if table.deleted or not table.room.model_allowed:
            for seat in table.writing:
                self._writing[table, seat].cancel()
        line = self._lines.get(table)
        if line and (table.deleted or not all(map(only_goes_on, table.since(line.version)))):
            self._drop_line(table)
        elif line and line.writing and table.hurried_by:
            # A tap skips this wait too. A reply that is already in is kept.
            line.writing.cancel()

    def _drop_line(self, table: Table) -> None:
        if (line := self._lines.pop(table, None)) and line.writing:
            line.writing.cancel()

    # Ideas

    def _on_move(self, table: Table, draft: Draft) -> tuple[Statement, ...]:
        """Before the move is told, so that no page shows the pack's idea only to replace it."""
        for event in draft.events:
            if isinstance(event, Suggested) and not (event.idea and event.idea.model):
                if earlier := self._writing.get((table, event.seat)):
                    earlier.cancel()
                plain = event.idea.parts.get("text", "") if event.idea else ""
                if event.idea and (prompt := self._prompt(table, event.seat, plain)):
                    work = self._suggest(table, event.seat, event.idea, prompt)
                    self._start(table, event.seat, work, quietly=True)
        return ()

    async def _suggest(self, table: Table, seat: Seat, idea: Idea, prompt: Prompt) -> None:
        asked = table.version

        def swap(text: str, draft: Draft) -> None:
            seen = table.seen_by(seat)
            stands = seen.idea is idea and not seen.idea_used
            if stands and not any(map(takes_back, table.since(asked))):
                told = replace(idea, parts={**idea.parts, "text": text}, model=True)
                draft.emit(Suggested(seat=seat, idea=told))

        with suppress(Refused, StorageError):  # The pack's idea is there already.
            if text := await self._model.write(table.code, prompt):
                # Shielded, since a write that is given up leaves the table in doubt.
                await asyncio.shield(table.note(partial(swap, text)))

    # Both

    async def close(self) -> None:
        self._closed = True
        for writing in self._writing.values():
            writing.cancel()
        await asyncio.gather(*self._writing.values(), return_exceptions=True)
        await self._model.close()

    def _prompt(
        self, table: Table, seat: Seat, plain: str, step: Step | None = None
    ) -> Prompt | None:
        """Nothing, if the pack's words are to stand."""
        model, allowed = self._model, table.room.model_allowed and not self._closed
        if not (allowed and fits(plain) and model.has_calls_for(table.code)):
            return None
        wanted = model.is_up or model.is_due_a_trial
        if not (wanted and (known := brief(table, seat, plain, step))):
            return None
        if not model.is_up:
            model.try_out(table.code, prompt_for(known))
            return None
        return prompt_for(known)

    def _start(
        self,
        table: Table,
        seat: Seat,
        work: Coroutine[Any, Any, str | None],
        *,
        quietly: bool = False,
    ) -> Writing:
        def finish(writing: Writing) -> None:
            if self._writing.get((table, seat)) is writing:
                del self._writing[table, seat]
                table.writing -= {seat}
                table.audience.refresh()

        writing = self._writing[table, seat] = asyncio.create_task(work)
        writing.add_done_callback(finish)
        table.writing |= {seat}
        if not quietly:
            table.audience.refresh()
        return writing


def _text_of(step: Step) -> str:
    return step.say if step.move is None else getattr(step.move, "text", "")


def _story_of(step: Step) -> str:
    return _RULES_TEXT.sub("", _text_of(step)).strip()


def _moment(table: Table) -> int:
    """The latest move that was more than talk, which every server will name alike."""
    recent = reversed(table.since(max(table.version - 100, -1)))
    return next((record.seq for record in recent if not is_talk(record)), table.version)
