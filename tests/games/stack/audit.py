"""What the shared random driver needs to know about where STACK keeps its cards."""

from collections import Counter

from facedown.engine.cards import DECK
from facedown.engine.frozen import replace

OPTIONS = [{}, {"decks": 1}, {"decks": 1, "failed_rescue_burns": True}]


def cards_found(state):
    cards = Counter(state.deck.cards + state.deck.discards + state.deck.buried)
    for seat, sheet in state.players.items():
        cards.update(state.hands[seat])
        cards.update(slot.card for slot in sheet.stats.values() if slot)
    for contest in state.contests:
        cards.update(contest.drawn)
    return cards


def cards_expected(state):
    return Counter(DECK * state.deck.decks)


def disguise(state, seat, chance):
    others = {other: hand for other, hand in state.hands.items() if other != seat}
    hidden = [
        card for pile in (state.deck.cards, state.deck.buried, *others.values()) for card in pile
    ]
    chance.shuffle(hidden)

    def like(pile):
        return tuple(hidden.pop() for _ in pile)

    deck = replace(state.deck, cards=like(state.deck.cards), buried=like(state.deck.buried))
    hands = {**state.hands, **{other: like(hand) for other, hand in others.items()}}
    return replace(state, deck=deck, hands=hands)
