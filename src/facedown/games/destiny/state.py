"""Everything about a game of Destiny Cards. Sheets are public; hands and piles are not."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from facedown.engine.base import Options, Role, Seat, State
from facedown.engine.cards import Pile
from facedown.engine.frozen import Frozen
from facedown.engine.words import N_, Words, _
from facedown.games.destiny import terms
from facedown.games.destiny.events import Answered, Character
from facedown.games.destiny.outcomes import NEEDS, Difficulty, Outcome
from facedown.games.destiny.suits import (
    ORDINARY,
    STRONG,
    SUITS,
    WEAK,
    Suit,
    by_suit,
    deck,
    share,
)

STORYTELLER = Role(
    id="storyteller", title=_("Storyteller"), with_article=_("the Storyteller"), single=True
)
PLAYER = Role(id="player", title=_("player"), with_article=_("a player"))

Topic = Literal["details", "proposal", "challenge", "hand", "damage"]
"""The things about one character that are asked and answered apart from one another."""


class HouseRules(Options):
    jokers: bool = Field(
        default=True,
        title=N_("Jokers"),
        description=N_("Two a deck. Like an ace, each gains a bennie."),
    )
    bennies_stack: bool = Field(
        default=False,
        title=N_("Bennies stack"),
        description=N_("Every bennie spent makes a challenge a further step easier."),
    )
    starting_bennies: int = Field(
        default=0,
        ge=0,
        le=5,
        title=N_("Starting bennies"),
        description=N_("How much luck each character begins with."),
    )
    plain_miss: bool = Field(
        default=False,
        title=N_("Plain miss"),
        description=N_("A Yes lost to suit or difficulty is a plain No, with no “and” or “but”."),
    )


class Proposal(Frozen):
    suit: Suit | None
    text: str


class Challenge(Frozen):
    suit: Suit
    difficulty: Difficulty
    set_at: Difficulty
    """Its difficulty before anything made it easier."""
    text: str
    invoked: str | None = None
    """The competency or item that has been named."""

    @property
    def eased(self) -> bool:
        return self.difficulty != self.set_at

    @property
    def needs(self) -> str:
        """The lowest rank that says Yes."""
        return NEEDS[self.difficulty]

    def takes_a_step(self, rules: HouseRules) -> bool:
        """Whether it can still be made easier."""
        return rules.bennies_stack or not self.eased

    @property
    def source(self) -> Words:
        return terms.source(self.invoked or "")


class Sheet(Frozen):
    """All that the table knows of one character."""

    character: Character
    strong: Suit
    weak: Suit
    bennies: int
    damage: Mapping[Suit, int]
    changed: Mapping[Topic, int]
    """The game's clock when each topic last changed, from which prompts are made."""
    cards: int = 0
    played: Pile = ()
    """What has been played, face up, since the hand was dealt."""
    proposal: Proposal | None = None
    challenge: Challenge | None = None
    answered: int = 0
    last_outcome: Outcome | None = None

    @property
    def full_hand(self) -> dict[Suit, int]:
        """What a refresh would deal now."""
        usual = {self.strong: STRONG, self.weak: WEAK}
        return {suit: share(usual.get(suit, ORDINARY), self.damage[suit]) for suit in SUITS}

    @property
    def can_refresh(self) -> bool:
        return not self.cards and any(self.full_hand.values())

    @property
    def spent(self) -> bool:
        """No cards, and none to draw."""
        return not self.cards and not self.can_refresh


class DestinyState(State):
    options: HouseRules
    piles: Mapping[Suit, Pile]
    discards: Mapping[Suit, Pile]
    unseen: Mapping[Suit, Pile]
    """Discards that lie face down: the hands of those who left."""
    hands: Mapping[Seat, Pile]
    sheets: Mapping[Seat, Sheet]
    decks: int = 1
    title: str = ""
    titles: int = 0
    retired: tuple[Seat, ...] = ()
    latest: Answered | None = None
    results: tuple[Answered, ...] = ()
    clock: int = 0
    """Counts changes to sheets, all of which are public."""


def start(options: HouseRules) -> DestinyState:
    return DestinyState(
        options=options,
        piles=by_suit(deck(1, jokers=options.jokers)),
        discards=by_suit(()),
        unseen=by_suit(()),
        hands={},
        sheets={},
    )
