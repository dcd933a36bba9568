"""Drawing from a deck that may run out at any card."""

from collections.abc import Iterator

from facedown.engine.cards import Card, without
from facedown.engine.turn import Turn
from facedown.games.stack.events import Restocked
from facedown.games.stack.state import StackState

StackTurn = Turn[StackState]


def draws(turn: StackTurn) -> Iterator[Card]:
    """As many cards as one event needs. They leave the deck when that event is emitted."""
    left = turn.state.deck.cards
    while True:
        if not left:
            spent = turn.state.deck
            turn.emit(Restocked(new_deck=not spent.has_discards))
            left = turn.state.deck.cards[len(spent.cards) :]
        card = turn.pick(left)
        yield card
        left = without(left, card)


def draw_one(turn: StackTurn) -> Card:
    return next(draws(turn))


def draw_two(turn: StackTurn) -> tuple[Card, Card]:
    cards = draws(turn)
    return next(cards), next(cards)
