"""Where else removed words are stored: on later sheets, in ideas, and in bots' notes and pins.

Another line that repeats them is no copy. It has its own writer, and is removed by itself.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from facedown.engine.base import REMOVED, Event
from facedown.engine.board import PinChanged, Pinned
from facedown.engine.codec import to_json
from facedown.engine.frozen import Frozen, replace
from facedown.tables import events as e
from facedown.tables.log.history import STEP, History
from facedown.tables.log.record import Record
from facedown.tables.pacing import Pace

_SHORTEST_LABEL, _SHORTEST_LINE = 3, 20
"""Anything shorter is found inside other words by chance."""
_QUOTED, _SHORTEST_QUOTED = 40, 8
"""A bot's pin may quote only the start of a line, so this many characters are looked for."""
_KEY = re.compile(r"[a-z0-9_.:-]*")
"""What a bot's plan hangs on, such as a seat or a stat, and must outlast a line that spells it."""


async def without_copies(history: History, erased: Sequence[Record[Event]]) -> list[Record[Event]]:
    """The records that still hold any of what has gone from these, as they stand without it."""
    gone, pace, found = _Gone(history, erased), Pace(), []
    done = {record.seq: record for record in erased}
    for start in range(0, len(history.records), STEP):
        some = history.records[start : start + STEP]
        if gone.may_be_in(some):
            for record in (done.get(each.seq, each) for each in some):
                if gone.may_be_in(record):
                    gone.spare_the_packs(record)
                    if (clean := gone.out_of(record)) != record:
                        found.append(clean)
                await pace.keep()
        await pace.keep()
    return found


class _Gone:
    def __init__(self, history: History, erased: Sequence[Record[Event]]) -> None:
        pairs = [(history.records[new.seq], new) for new in erased]

        self._source = source = pairs[0][0]
        self._labels = _typed(source.plays) - _typed(pairs[0][1].plays) - {source.text}
        self._owners = {None, *(getattr(play, "seat", None) for play in source.plays)}
        anew = (c.first for c in history.chapters if c.first > source.seq and not c.kept)
        self._carried = range(source.seq + 1, next(anew, len(history.records)))

        lines = {line for old, new in pairs for line in _lines(old) - _lines(new)}
        first = history.eraser.first_wordings
        lines |= {first[old.seq] for old, new in pairs if old.seq in first and not new.text}
        by_people = [(old, new) for old, new in pairs if not old.stand_in]
        labels = {w for old, new in by_people for w in _typed(old) - _typed(new)} - lines
        self._lines, self._coined = lines, labels
        """`_coined` are the labels that people made up. A bot's story needs the pack's own."""
        starts = (line.strip()[:_QUOTED] for line in lines if by_people)
        self._starts = {start for start in starts if len(start) >= _SHORTEST_QUOTED}
        words = {words for old, new in pairs for words in _typed(old) - _typed(new)}
        self._spelt = [to_json(each)[1:-1] for each in words | lines | self._starts]

    def spare_the_packs(self, record: Record[Event]) -> None:
        """A label that was in a bot's move or in notes before anyone typed it is the pack's."""
        if record.seq < self._source.seq:
            notes = [event for event in record.events if isinstance(event, e.Noted)]
            known = to_json(record if record.stand_in else notes)
            self._coined = {label for label in self._coined if to_json(label)[1:-1] not in known}

    def may_be_in(self, records: object) -> bool:
        stored = to_json(records)
        return any(words in stored for words in self._spelt)

    def out_of(self, record: Record[Event]) -> Record[Event]:
        events = tuple(self._out_of_event(event, record) for event in record.events)
        plays = tuple(
            _unlabelled(play, play.without_labels(), self._labels)
            if record.seq in self._carried and getattr(play, "seat", None) in self._owners
            else play
            for play in record.plays
        )
        return replace(record, events=events, plays=plays)

    def _out_of_event(self, event: Event, record: Record[Event]) -> Event:
        match event:
            case e.Suggested(idea=idea) if idea:
                parts, notes = self._out_of_notes(idea.parts), self._out_of_notes(idea.notes)
                return replace(event, idea=replace(idea, parts=parts, notes=notes))
            case e.Noted():
                return replace(event, notes=self._out_of_notes(event.notes))
            case Pinned() | PinChanged() if record.stand_in and record.seq > self._source.seq:
                if any(start in (event.note or "") for start in self._starts):
                    return replace(event, note="")
            case e.Seated() | e.Renamed() if record.seq < self._source.seq:
                for later in self._source.events:  # A name that was given up gives way to the next.
                    if isinstance(later, e.Renamed) and (later.seat, later.was) == (
                        event.seat,
                        event.name,
                    ):
                        return replace(event, name=later.name)
        return event

    def _out_of_notes(self, value: Any) -> Any:
        match value:
            case str() if not _KEY.fullmatch(value):
                quotes = [w for w in self._coined if len(w) >= _SHORTEST_LABEL and w in value]
                quotes += [w for w in self._lines if len(w) >= _SHORTEST_LINE and w in value]
                for words in sorted(quotes, key=len, reverse=True):
                    value = re.sub(rf"(?<![a-zA-Z]){re.escape(words)}(?![a-z])", REMOVED, value)
                return REMOVED if value in self._lines or value in self._coined else value
            case list() | tuple():
                return type(value)(map(self._out_of_notes, value))
            case Mapping():
                return {key: self._out_of_notes(item) for key, item in value.items()}
        return value


def _unlabelled(value: Any, bare: Any, labels: set[str]) -> Any:
    """`bare` is the value with none of its labels, and so shows what stands in for each."""
    match value:
        case str():
            return bare if value in labels else value
        case Frozen():
            fields = asdict(value).items()
            return replace(
                value, **{k: _unlabelled(v, getattr(bare, k), labels) for k, v in fields}
            )
        case tuple() if len(value) == len(bare):
            return tuple(_unlabelled(*pair, labels) for pair in zip(value, bare, strict=True))
        case tuple():
            return tuple(item for item in value if item not in labels)
    return value


def _lines(record: Record[Event]) -> set[str]:
    corrections = (event.wording for event in record.events if isinstance(event, e.Rewritten))
    return {record.text, *corrections} - {""}


def _typed(value: object) -> set[str]:
    return set(filter(None, _strings([json.loads(to_json(value))])))


def _strings(values: Iterable[Any]) -> Iterator[str]:
    for value in values:
        if isinstance(value, str):
            yield value
        elif isinstance(value, dict):
            yield from _strings(item for key, item in value.items() if key != "type")
        elif isinstance(value, list):
            yield from _strings(value)
