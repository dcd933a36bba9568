"""A character: five stats that come to light, and what the table knows of them."""

from collections.abc import Mapping
from typing import Literal, get_args

from facedown.engine.cards import Card
from facedown.engine.frozen import Frozen

Stat = Literal["strength", "toughness", "agility", "charm", "keenness"]
STATS: tuple[Stat, ...] = get_args(Stat)

HIGH_ACE = 14


def high(card: Card) -> int:
    """What a card is worth as it leaves the deck or the hand for a contest."""
    return HIGH_ACE if card.rank == "A" else card.number


def low(card: Card) -> int:
    """What a card is worth once it lies under a stat."""
    return card.number


class Slot(Frozen):
    """The card under a stat."""

    card: Card
    value: int
    face_down: bool = False


CharacterDetail = Literal["name", "occupation", "appearance"]


class Character(Frozen):
    name: str = ""
    occupation: str = ""
    appearance: str = ""
    edits: int = 0


class Proposal(Frozen):
    """What a player says that they try, until the GM calls it or sets it aside."""

    stat: Stat | None
    text: str


class Sheet(Frozen):
    """All of it is public. Its counters are what prompts are made from."""

    number: int
    stats: Mapping[Stat, Slot | None]
    cards: int
    placed: bool = False
    out: bool = False
    last_result: Literal["won", "lost"] | None = None
    score: tuple[int, int] | None = None
    """Their total and the other, from when their contest is settled until their next is called."""
    character: Character = Character()
    proposal: Proposal | None = None
    proposals: int = 0
    calls: int = 0

    @property
    def standing(self) -> bool:
        return self.placed and not self.out

    @property
    def usable(self) -> tuple[Stat, ...]:
        return tuple([stat for stat, slot in self.stats.items() if not (slot and slot.face_down)])

    @property
    def on_last_stat(self) -> bool:
        return len(self.usable) == 1

    @property
    def has_open_stat(self) -> bool:
        return not all(self.stats.values())
