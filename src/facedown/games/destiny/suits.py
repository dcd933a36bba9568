"""The four kinds of challenge, the cards that belong to each, and what makes a full hand."""

from collections.abc import Iterable
from typing import Literal

from facedown.engine.cards import DECK, JOKER, Card, Pile

Suit = Literal["mental", "social", "spiritual", "physical"]

SUITS: tuple[Suit, ...] = ("mental", "social", "spiritual", "physical")
PIPS = dict(zip(SUITS, "CDHS", strict=True))
_SUIT_OF_PIP = {pip: suit for suit, pip in PIPS.items()}

STRONG, ORDINARY, WEAK = 3, 2, 1
"""How many cards of a suit a full hand holds."""


def suit_of(card: Card) -> Suit:
    return _SUIT_OF_PIP[card.suit]


def share(usual: int, damage: int) -> int:
    """How many cards of a suit a refresh deals."""
    return max(0, usual - damage)


def decks_for(characters: int) -> int:
    """Enough that no suit can run dry, even if everyone holds three cards of it."""
    return 1 + (characters >= 4) + (characters >= 9)


def deck(number: int, *, jokers: bool) -> Pile:
    """The first, second or third deck. Their jokers take turns between the piles."""
    homes = "HS" if number % 2 else "DC"
    return DECK + tuple(Card.of(JOKER + pip) for pip in homes if jokers)


def by_suit(cards: Pile) -> dict[Suit, Pile]:
    return {suit: tuple(card for card in cards if card.suit == pip) for suit, pip in PIPS.items()}


def fanned(cards: Iterable[Card]) -> Pile:
    """As a player would hold them: suit by suit, best first."""
    return tuple(sorted(cards, key=lambda card: (card.suit, -card.number)))
