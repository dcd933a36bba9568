"""Playing cards, and piles of them."""

from typing import Any, Literal

from pydantic_core import CoreSchema, core_schema

Suit = Literal["C", "D", "H", "S"]

SUITS: tuple[Suit, ...] = ("C", "D", "H", "S")
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
JOKER = "X"


class NotACard(ValueError):
    """Messages hold cards, so this one is put into words by `complaints`."""


class Card(str):
    """A card is its code, rank then suit: `10H`, or `XH` for the joker that lives in hearts."""

    rank: str
    suit: Suit
    number: int
    """The ace is 1, the king 13 and a joker 0. What that is worth is each game's business."""

    @staticmethod
    def of(code: str) -> "Card":
        try:
            return _CARDS[code.strip().upper()]
        except KeyError:
            raise NotACard(f"{code[:40]!r} is not a card.") from None

    @property
    def red(self) -> bool:
        return self.suit in "DH"

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: Any) -> CoreSchema:
        return core_schema.no_info_after_validator_function(cls.of, core_schema.str_schema())


def _make(rank: str, suit: Suit, number: int) -> Card:
    card = Card(rank + suit)
    card.rank, card.suit, card.number = rank, suit, number
    return card


_CARDS = {
    rank + suit: _make(rank, suit, number)
    for suit in SUITS
    for number, rank in enumerate((JOKER, *RANKS))
}

Pile = tuple[Card, ...]
"""Cards in no meaningful order: nothing is on top until the dealer picks it."""

DECK: Pile = tuple(card for card in _CARDS.values() if card.rank != JOKER)


def without(pile: Pile, card: Card) -> Pile:
    """The pile, less one copy of the card."""
    place = pile.index(card)
    return pile[:place] + pile[place + 1 :]
