"""What a removal does to earlier records: a line loses its words, and a pin its name and note."""

from collections.abc import Iterator, Mapping, Sequence

from facedown.engine.base import Event
from facedown.engine.board import BoardEvent, PinChanged, Pinned, Unpinned
from facedown.engine.frozen import replace
from facedown.tables.events import Portrayed, Rewritten, Unseated
from facedown.tables.log.album import Album
from facedown.tables.log.record import Record


class Eraser:
    def __init__(
        self, records: Sequence[Record[Event]], pinned_in: Mapping[str, list[int]], album: Album
    ) -> None:
        self._records = records
        self._corrections: dict[int, list[int]] = {}
        """For each line, the versions at which it was corrected."""
        self._pinned_in = pinned_in
        self._album = album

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
            else:
                erased |= {record.seq: record for record in self._old_picture(event, removal.seq)}
        return [record for record in erased.values() if record != self._records[record.seq]]

    def _line(self, removal: Rewritten) -> Iterator[Record[Event]]:
        yield self._records[removal.entry].reworded("", labels=removal.labels)
        for version in self._corrections.get(removal.entry, ()):
            yield replace(self._records[version], events=())

    def _old_picture(self, event: Event, now: int) -> Iterator[Record[Event]]:
        """A picture that is replaced or taken down takes its description with it."""
        if isinstance(event, PinChanged) and event.picture is not None:
            versions = [each for each in self._pinned_in.get(event.pin, ()) if each < now]
        elif isinstance(event, Portrayed | Unseated) and event.seat in self._album.portraits:
            versions = [self._album.portraits[event.seat].entry]
        else:
            return
        for record in (self._records[version] for version in versions):
            yield replace(record, events=tuple(map(_without_picture, record.events)))


def _without_picture(event: Event) -> Event:
    if isinstance(event, Pinned | PinChanged | Portrayed) and (event.picture or event.description):
        return replace(event, picture="", description="")
    return event


def _without_pin(record: Record[Event], pin: str) -> Record[Event]:
    events = [
        e.erased() if isinstance(e, BoardEvent) and e.pin == pin else e for e in record.events
    ]
    return replace(record, events=tuple(events))
