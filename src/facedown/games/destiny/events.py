"""What can happen in Destiny Cards. Only `Dealt` and `Swapped` hold a secret."""

from typing import Self

from facedown.engine.base import REMOVED, Event, Seat
from facedown.engine.cards import Card, Pile
from facedown.engine.frozen import Frozen, replace
from facedown.games.destiny.outcomes import Difficulty, Outcome, Reason
from facedown.games.destiny.suits import Suit


class Character(Frozen):
    """Who someone plays, in words. No rule reads it."""

    name: str = ""
    age: str = ""
    history: str = ""
    competencies: tuple[str, ...] = ()


class Titled(Event, tag="titled"):
    title: str

    def without_labels(self) -> Self:
        return replace(self, title="")


class Created(Event, tag="created"):
    seat: Seat
    strong: Suit
    weak: Suit
    bennies: int
    character: Character

    def without_labels(self) -> Self:
        return replace(self, character=Character())

    def naming(self) -> tuple[Seat, str]:
        return self.seat, self.character.name


class Described(Event, tag="described"):
    seat: Seat
    character: Character

    def without_labels(self) -> Self:
        return replace(self, character=Character())

    def naming(self) -> tuple[Seat, str]:
        return self.seat, self.character.name


class Retired(Event, tag="retired"):
    """A character leaves the story, and their hand is discarded unseen."""

    seat: Seat


class DeckAdded(Event, tag="deck_added"):
    cards: Pile


class Reshuffled(Event, tag="reshuffled"):
    """A suit's discards go back into its pile, for the draw that follows."""

    suit: Suit


class Dealt(Event, tag="dealt"):
    seat: Seat
    cards: Pile


class Swapped(Event, tag="swapped"):
    """A bennie is spent. The old card is discarded face up; the new one is secret."""

    seat: Seat
    old: Card
    new: Card


class Proposed(Event, tag="proposed"):
    seat: Seat
    suit: Suit | None
    text: str


class Dismissed(Event, tag="dismissed"):
    seat: Seat


class Challenged(Event, tag="challenged"):
    seat: Seat
    suit: Suit
    difficulty: Difficulty
    text: str


class Withdrawn(Event, tag="withdrawn"):
    seat: Seat


class Eased(Event, tag="eased"):
    seat: Seat
    source: str | None
    """The competency or item, or None if a bennie was spent."""
    difficulty: Difficulty | None
    """What it is now. None is easier than easy, and an `Answered` follows."""

    def without_labels(self) -> Self:
        return replace(self, source=self.source and REMOVED)


class Banked(Event, tag="banked"):
    """An ace or a joker is played for a bennie, and the challenge goes on."""

    seat: Seat
    card: Card


class Answered(Event, tag="answered"):
    seat: Seat
    suit: Suit
    difficulty: Difficulty
    card: Card | None
    outcome: Outcome
    reason: Reason


class Damaged(Event, tag="damaged"):
    seat: Seat
    suit: Suit
    points: int
    """How many they now have in this suit."""


class Recovered(Event, tag="recovered"):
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
