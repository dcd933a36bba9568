"""What a removal does to earlier records: they lose the words, the pin or the pack that went."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from facedown.engine.base import Event
from facedown.engine.board import BoardEvent, PinChanged, Unpinned
from facedown.engine.frozen import replace
from facedown.tables.events import PackAdded, PackRemoved, Portrayed, Rewritten, Unseated
from facedown.tables.log.album import Album
from facedown.tables.log.record import Record

E = TypeVar("E", bound=Event)
_NO_PICTURE = {"picture": "", "description": ""}


class Eraser:
    def __init__(
        self, records: Sequence[Record[Event]], pinned_in: Mapping[str, list[int]], album: Album
    ) -> None:
        self.first_wordings: dict[int, str] = {}
        """Of the lines that stand corrected. Their rows still have them, and so may copies."""
        self._records = records
        self._corrections: dict[int, list[int]] = {}
        """For each line, the versions at which it was corrected."""
        self._packs: dict[str, int] = {}
        """The version at which each of the table's own was last added."""
        self._pinned_in = pinned_in
        self._album = album

    def note(self, version: int, event: Rewritten | PackAdded) -> None:
        """Before the event has changed any record."""
        if isinstance(event, PackAdded):
            self._packs[event.pack] = version
        elif event.wording:
            self._corrections.setdefault(event.entry, []).append(version)
            self.first_wordings.setdefault(event.entry, self._records[event.entry].text)
        else:
            self.first_wordings.pop(event.entry, None)

    def erased_by(self, removal: Record[Event]) -> list[Record[Event]]:
        """The records that it changes, as they then stand. None, if that has been done."""
        if removal.stand_in:  # whatever a bot does may be undone
            return []
        erased = {new.seq: new for event in removal.events for new in self._after(event)}
        return [record for record in erased.values() if record != self._records[record.seq]]

    def _after(self, event: Event) -> Iterator[Record[Event]]:
        records = self._records
        match event:
            case Rewritten(wording=""):
                yield records[event.entry].reworded("", labels=event.labels)
                for version in self._corrections.get(event.entry, ()):
                    yield replace(records[version], events=())
            case Unpinned():
                for version in self._pinned_in.get(event.pin, ()):
                    yield _without_pin(records[version], event.pin)
            case PinChanged() if blanks := taken_down(event):
                for version in self._pinned_in.get(event.pin, ()):
                    yield _without(records[version], blanks, pin=event.pin)
            case Portrayed() | Unseated() if portrait := self._album.portraits.get(event.seat):
                yield _without(records[portrait.entry], _NO_PICTURE)
            case PackAdded() | PackRemoved() if event.pack in self._packs:
                yield _without(records[self._packs[event.pack]], ["source"])


def taken_down(change: PinChanged) -> dict[str, Any]:
    """The fields that it empties. A picture that is replaced takes its description with it."""
    emptied = {field: "" for field in ("note", "description") if getattr(change, field) == ""}
    return emptied if change.picture is None else emptied | _NO_PICTURE


def blanked(event: E, fields: Iterable[str]) -> E:
    """With whichever of these it has filled in made empty."""
    return replace(event, **{field: "" for field in fields if getattr(event, field, "")})


def _without(record: Record[Event], fields: Iterable[str], pin: str = "") -> Record[Event]:
    """Any other pin keeps them."""
    events = [blanked(e, fields) if getattr(e, "pin", "") == pin else e for e in record.events]
    return replace(record, events=tuple(events))


def _without_pin(record: Record[Event], pin: str) -> Record[Event]:
    events = [
        e.erased() if isinstance(e, BoardEvent) and e.pin == pin else e for e in record.events
    ]
    return replace(record, events=tuple(events))
