"""What a removal does to earlier records: a line loses its words, and a pin its name and note."""

from collections.abc import Iterator, Mapping, Sequence

from facedown.engine.base import Event
from facedown.engine.board import BoardEvent, Unpinned
from facedown.engine.frozen import replace
from facedown.tables.events import Rewritten
from facedown.tables.log.record import Record


class Eraser:
    def __init__(
        self, records: Sequence[Record[Event]], pinned_in: Mapping[str, list[int]]
    ) -> None:
        self._records = records
        self._corrections: dict[int, list[int]] = {}
        """For each line, the versions at which it was corrected."""
        self._pinned_in = pinned_in

    def note(self, version: int, event: Rewritten) -> None:
        if event.wording:
            self._corrections.setdefault(event.entry, []).append(version)

    def erased_by(self, removal: Record[Event]) -> list[Record[Event]]:
        """The records that it changes, as they then stand. None, if that has been done."""
        erased: dict[int, Record[Event]] = {}
        for event in removal.events:
            if isinstance(event, Rewritten) and not event.wording:
                erased |= {record.seq: record for record in self._line(event)}
            elif isinstance(event, Unpinned) and not removal.stand_in:  # a bot's may be undone
                for version in self._pinned_in.get(event.pin, ()):
                    erased[version] = _without_pin(self._records[version], event.pin)
        return [record for record in erased.values() if record != self._records[record.seq]]

    def _line(self, removal: Rewritten) -> Iterator[Record[Event]]:
        yield self._records[removal.entry].reworded("", labels=removal.labels)
        for version in self._corrections.get(removal.entry, ()):
            yield replace(self._records[version], events=())


def _without_pin(record: Record[Event], pin: str) -> Record[Event]:
    events = [
        e.erased() if isinstance(e, BoardEvent) and e.pin == pin else e for e in record.events
    ]
    return replace(record, events=tuple(events))
