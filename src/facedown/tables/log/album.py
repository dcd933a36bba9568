"""Which picture is shown where, as it follows from the log."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from facedown.engine.base import Event, Seat
from facedown.engine.board import PinChanged, Pinned, Unpinned
from facedown.tables import events as e
from facedown.tables.log.record import Record


class Place(NamedTuple):
    kind: Literal["line", "pin", "portrait"]
    id: int | str
    """Of the entry, the pin or the seat."""


Hanging = dict[Place, str]
"""Pictures by their places. An empty one has been taken down."""


class Portrait(NamedTuple):
    picture: str
    description: str
    entry: int


class Album:
    def __init__(self) -> None:
        self.hanging: Hanging = {}
        self.portraits: Mapping[Seat, Portrait] = {}

    def places_of(self, picture: str) -> list[Place]:
        return [place for place, there in self.hanging.items() if there == picture]

    def changes(self, record: Record[Event]) -> Hanging:
        """What this move puts up and takes down."""
        wanted: Hanging = {}
        for event in record.events:
            match event:
                case e.Said(picture=str(picture)):
                    wanted[Place("line", record.seq)] = picture
                case e.Rewritten(labels=True):
                    wanted[Place("line", event.entry)] = ""
                case Pinned(picture=picture) | PinChanged(picture=str(picture)):
                    wanted[Place("pin", event.pin)] = picture
                case Unpinned() if not record.stand_in:  # or else an undo may bring it back
                    wanted[Place("pin", event.pin)] = ""
                case e.Portrayed():
                    wanted[Place("portrait", event.seat)] = event.picture
                case e.Unseated():
                    wanted[Place("portrait", event.seat)] = ""
        return {place: new for place, new in wanted.items() if new != self.hanging.get(place, "")}

    def freed_by(self, changes: Hanging) -> set[str]:
        """The pictures that would no longer be shown anywhere."""
        replaced = {self.hanging[place] for place in changes if place in self.hanging}
        return replaced - set((self.hanging | changes).values())

    def note(self, record: Record[Event]) -> None:
        for place, picture in self.changes(record).items():
            if picture:
                self.hanging[place] = picture
            else:
                del self.hanging[place]
        for event in record.events:
            if isinstance(event, e.Portrayed) and event.picture:
                new = Portrait(event.picture, event.description, record.seq)
                self.portraits = {**self.portraits, event.seat: new}
            elif isinstance(event, e.Portrayed | e.Unseated):
                self.portraits = {s: p for s, p in self.portraits.items() if s != event.seat}
