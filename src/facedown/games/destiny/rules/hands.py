"""How cards reach a hand: the deal, refreshing and swapping."""

from facedown.engine.base import Seat
from facedown.engine.cards import Card, without
from facedown.engine.guards import require
from facedown.engine.turn import Turn
from facedown.games.destiny import moves
from facedown.games.destiny.events import Dealt, Reshuffled, Swapped
from facedown.games.destiny.rules import guards
from facedown.games.destiny.state import DestinyState
from facedown.games.destiny.suits import Suit, suit_of
from facedown.games.destiny.view import seen_by


def refresh(turn: Turn[DestinyState], seat: Seat, _: moves.Refresh) -> None:
    require(guards.against_refreshing(seen_by(turn.state, seat)))
    refill_if_empty(turn, seat)


def swap(turn: Turn[DestinyState], seat: Seat, move: moves.Swap) -> None:
    require(guards.against_swapping(seen_by(turn.state, seat), move.card))
    [new] = _draw(turn, suit_of(move.card), 1)
    turn.emit(Swapped(seat=seat, old=move.card, new=new))


def refill_if_empty(turn: Turn[DestinyState], seat: Seat) -> None:
    sheet = turn.state.sheets[seat]
    if sheet.can_refresh:
        cards = [
            card for suit, count in sheet.full_hand.items() for card in _draw(turn, suit, count)
        ]
        turn.emit(Dealt(seat=seat, cards=tuple(cards)))


def _draw(turn: Turn[DestinyState], suit: Suit, count: int) -> list[Card]:
    """A pile and its discards are never both empty: see `decks_for`."""
    pile = turn.state.piles[suit]
    drawn: list[Card] = []
    for _ in range(count):
        if not pile:
            pile = turn.state.discards[suit] + turn.state.unseen[suit]
            turn.emit(Reshuffled(suit=suit))
        drawn.append(turn.pick(pile))
        pile = without(pile, drawn[-1])
    return drawn
