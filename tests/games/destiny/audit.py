"""What the random driver needs to know about Destiny Cards."""

from collections import Counter
from itertools import chain

from facedown.engine.frozen import replace
from facedown.games.destiny.suits import SUITS, by_suit, fanned, suit_of

OPTIONS = [
    {},
    {"jokers": False, "plain_miss": True},
    {"bennies_stack": True, "starting_bennies": 5},
]

RANKS = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
JOKERS = ["XH", "XS", "XD", "XC", "XH", "XS"]


def cards_found(state):
    places = (state.piles, state.discards, state.unseen, state.hands)
    return Counter(card for place in places for pile in place.values() for card in pile)


def cards_expected(state):
    jokers = JOKERS[: 2 * state.decks] if state.options.jokers else []
    return Counter([rank + suit for rank in RANKS for suit in "CDHS"] * state.decks + jokers)


def disguise(state, seat, chance):
    """Cards change places within their suit, for everyone can count which suits were dealt."""
    others = {other: hand for other, hand in state.hands.items() if other != seat}
    hidden = list(chain(*state.piles.values(), *state.unseen.values(), *others.values()))
    chance.shuffle(hidden)
    pool = {suit: iter(cards) for suit, cards in by_suit(hidden).items()}

    def twin(pile):
        return tuple(next(pool[suit_of(card)]) for card in pile)

    return replace(
        state,
        piles={suit: twin(state.piles[suit]) for suit in SUITS},
        unseen={suit: twin(state.unseen[suit]) for suit in SUITS},
        hands={**state.hands, **{other: fanned(twin(hand)) for other, hand in others.items()}},
    )
