"""What can happen in Destiny Cards. Only `Dealt` and `Swapped` hold a secret."""

from typing import Literal

from facedown.engine.cards import Card, Pile
from facedown.engine.frozen import frozen
from facedown.engine.parts import Event, Seat
from facedown.games.destiny.outcomes import Difficulty, Outcome, Reason
from facedown.games.destiny.suits import Suit


@frozen
class Character:
    """Who someone plays, in words. No rule reads it."""

    name: str = ""
    age: str = ""
    history: str = ""
    competencies: tuple[str, ...] = ()


@frozen
class Titled(Event):
    type: Literal["titled"] = "titled"
    title: str


@frozen
class Created(Event):
    type: Literal["created"] = "created"
    seat: Seat
    strong: Suit
    weak: Suit
    bennies: int
    character: Character


@frozen
class Described(Event):
    type: Literal["described"] = "described"
    seat: Seat
    character: Character


@frozen
class Retired(Event):
    """A character leaves the story, and their hand is discarded unseen."""

    type: Literal["retired"] = "retired"
    seat: Seat


@frozen
class DeckAdded(Event):
    type: Literal["deck_added"] = "deck_added"
    cards: Pile


@frozen
class Reshuffled(Event):
    """A suit's discards go back into its pile, for the draw that follows."""

    type: Literal["reshuffled"] = "reshuffled"
    suit: Suit


@frozen
class Dealt(Event):
    type: Literal["dealt"] = "dealt"
    seat: Seat
    cards: Pile


@frozen
class Swapped(Event):
    """A bennie is spent. The old card is discarded face up; the new one is secret."""

    type: Literal["swapped"] = "swapped"
    seat: Seat
    old: Card
    new: Card


@frozen
class Proposed(Event):
    type: Literal["proposed"] = "proposed"
    seat: Seat
    suit: Suit | None
    text: str


@frozen
class Dismissed(Event):
    type: Literal["dismissed"] = "dismissed"
    seat: Seat


@frozen
class Challenged(Event):
    type: Literal["challenged"] = "challenged"
    seat: Seat
    suit: Suit
    difficulty: Difficulty
    text: str


@frozen
class Withdrawn(Event):
    type: Literal["withdrawn"] = "withdrawn"
    seat: Seat


@frozen
class Eased(Event):
    type: Literal["eased"] = "eased"
    seat: Seat
    source: str | None
    """The competency or item, or None if a bennie was spent."""
    difficulty: Difficulty | None
    """What it is now. None is easier than easy, and an `Answered` follows."""


@frozen
class Banked(Event):
    """An ace or a joker is played for a bennie, and the challenge goes on."""

    type: Literal["banked"] = "banked"
    seat: Seat
    card: Card


@frozen
class Answered(Event):
    type: Literal["answered"] = "answered"
    seat: Seat
    suit: Suit
    difficulty: Difficulty
    card: Card | None
    outcome: Outcome
    reason: Reason


@frozen
class Damaged(Event):
    type: Literal["damaged"] = "damaged"
    seat: Seat
    suit: Suit
    points: int
    """How many they now have in this suit."""


@frozen
class Recovered(Event):
    type: Literal["recovered"] = "recovered"
    seat: Seat
    suit: Suit
    points: int
    """How many they still have in this suit."""


EVENTS = (
    *(Titled, Created, Described, Retired),
    *(DeckAdded, Reshuffled, Dealt, Swapped),
    *(Proposed, Dismissed, Challenged, Withdrawn, Eased, Banked, Answered),
    *(Damaged, Recovered),
)
