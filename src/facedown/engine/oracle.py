"""Yes or no, for people who narrate for themselves. One card of a whole, fresh deck answers."""

from typing import Literal

from facedown.engine.cards import Card, Suit

Odds = Literal["unlikely", "even", "likely"]
Answer = Literal["yes_and", "yes_but", "no_but", "no_and"]

_YES: dict[Odds, tuple[Suit, ...]] = {
    "unlikely": ("H",),
    "even": ("H", "D"),
    "likely": ("H", "D", "C"),
}
_HIGH = ("10", "J", "Q", "K", "A")


def answer(odds: Odds, card: Card) -> Answer:
    """The suit says yes or no. A high card adds an “and”, and any other a “but”."""
    if card.suit in _YES[odds]:
        return "yes_and" if card.rank in _HIGH else "yes_but"
    return "no_and" if card.rank in _HIGH else "no_but"
