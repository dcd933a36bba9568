"""How cards reach a hand: the deal, refreshing and swapping."""

from facedown.engine.base import Seat
from facedown.engine.cards import Card, without
from facedown.engine.errors import Refused
from facedown.engine.turn import Turn
from facedown.games.destiny import moves
from facedown.games.destiny.events import Dealt, Reshuffled, Swapped
from facedown.games.destiny.rules import guards
from facedown.games.destiny.state import DestinyState
from facedown.games.destiny.suits import Suit, suit_of


def refresh(turn: Turn[DestinyState], seat: Seat, _: moves.Refresh) -> None:
    sheet = guards.own_sheet(turn.state, seat, "refresh a hand")
    if sheet.spent:
        raise Refused("nothing_to_draw", "Your damage leaves you no cards to draw.")
    if not sheet.can_refresh:
        raise Refused("hand_not_empty", "Only an empty hand is refilled. Play your cards first.")
    refill_if_empty(turn, seat)


def swap(turn: Turn[DestinyState], seat: Seat, move: moves.Swap) -> None:
    guards.require_bennie(guards.own_sheet(turn.state, seat, "swap a card"))
    guards.require_card(turn.state, seat, move.card)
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
