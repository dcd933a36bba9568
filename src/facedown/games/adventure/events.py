"""What can happen on a journey, outcomes included."""

from typing import Self

from facedown.engine.base import REMOVED, Event, Seat
from facedown.engine.cards import Card
from facedown.engine.frozen import replace
from facedown.games.adventure.state import UNWRITTEN, Result, Winner


class Begun(Event, tag="begun"):
    seat: Seat
    origin: str
    destination: str

    def without_labels(self) -> Self:
        if self.origin == self.destination == REMOVED:  # as some stored games have it
            return self
        return replace(self, origin=UNWRITTEN.origin, destination=UNWRITTEN.destination)


class Proposed(Event, tag="proposed", omit_defaults=True):
    seat: Seat
    text: str
    """Empty if it was only said aloud."""
    replaces: bool = False


class Dropped(Event, tag="dropped"):
    """The proposal lapses, because whoever made it is no longer the speaker."""


class Drawn(Event, tag="drawn"):
    speaker: Seat
    card: Card
    result: Result
    final: bool
    """Whether red would have been an arrival."""
    cards_left: int


class Described(Event, tag="described"):
    seat: Seat
    text: str


class Turned(Event, tag="turned"):
    """The Forces' turn moves on, to nobody if the last of them has gone."""

    force: Seat | None


class Referred(Event, tag="referred"):
    """The job in hand is passed or referred."""

    seat: Seat
    force: Seat


class Won(Event, tag="won"):
    winner: Winner


AdventureEvent = Begun | Proposed | Dropped | Drawn | Described | Turned | Referred | Won
