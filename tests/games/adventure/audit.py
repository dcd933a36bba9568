"""What the shared random driver needs to know about where Adventure keeps its cards."""

from collections import Counter

from facedown.engine.cards import RANKS, SUITS
from facedown.engine.frozen import replace

OPTIONS = [{}, {"pack": 12}, {"legs": 18}, {"pack": 20, "legs": 6}]


def cards_found(state):
    return Counter(state.pack + state.drawn)


def cards_expected(state):
    return Counter(rank + suit for rank in RANKS[: state.options.pack // 4] for suit in SUITS)


def disguise(state, seat, chance):
    return replace(state, pack=tuple(chance.sample(state.pack, len(state.pack))))
