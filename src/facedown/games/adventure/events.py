"""What can happen on a journey, outcomes included."""

from typing import Literal

from facedown.engine.cards import Card
from facedown.engine.frozen import frozen
from facedown.engine.parts import Event, Seat
from facedown.games.adventure.state import Result, Winner


@frozen
class Begun(Event):
    type: Literal["begun"] = "begun"
    seat: Seat
    origin: str
    destination: str


@frozen
class Proposed(Event):
    type: Literal["proposed"] = "proposed"
    seat: Seat
    text: str


@frozen
class Dropped(Event):
    """The proposal lapses, because whoever made it is no longer the speaker."""

    type: Literal["dropped"] = "dropped"


@frozen
class Drawn(Event):
    type: Literal["drawn"] = "drawn"
    speaker: Seat
    card: Card
    result: Result
    final: bool
    """Whether red would have been an arrival."""
    cards_left: int


@frozen
class Described(Event):
    type: Literal["described"] = "described"
    seat: Seat
    text: str


@frozen
class Turned(Event):
    """The Forces' turn moves on, to nobody if the last of them has gone."""

    type: Literal["turned"] = "turned"
    force: Seat | None


@frozen
class Referred(Event):
    """The job in hand is passed or referred."""

    type: Literal["referred"] = "referred"
    seat: Seat
    force: Seat


@frozen
class Won(Event):
    type: Literal["won"] = "won"
    winner: Winner


AdventureEvent = Begun | Proposed | Dropped | Drawn | Described | Turned | Referred | Won
