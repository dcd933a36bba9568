"""The outcome table: what a card does to a challenge, and why."""

from typing import Literal

from facedown.engine.cards import RANKS, Card
from facedown.engine.frozen import Frozen
from facedown.games.destiny.suits import Suit, suit_of

Difficulty = Literal["hard", "typical", "easy"]
Outcome = Literal["yes_and", "yes", "yes_but", "no_and", "no", "no_but"]
Reason = Literal["enough", "low", "miss", "off_suit", "effortless", "conceded"]

DIFFICULTIES: tuple[Difficulty, ...] = ("easy", "typical", "hard")
LOWEST_YES: dict[Difficulty, int] = {"easy": 5, "typical": 8, "hard": 11}
NEEDS = {difficulty: RANKS[number - 1] for difficulty, number in LOWEST_YES.items()}
"""The same, as the rank on the card."""
EASIER: dict[Difficulty, Difficulty | None] = {"hard": "typical", "typical": "easy", "easy": None}
"""None is easier than easy, which needs no card."""

# From the 2 upwards the ranks go in threes: "but", plain, "and".
YESES: tuple[Outcome, ...] = ("yes_but", "yes", "yes_and")
NOES: tuple[Outcome, ...] = ("no_but", "no", "no_and")


class Forecast(Frozen):
    """What playing a card would do."""

    now: Outcome | Literal["bennie"]
    reason: Reason | None
    easier: Outcome | Literal["bennie"] | None
    """The same if the challenge were one step easier. None if it would then need no card."""


def is_lucky(card: Card) -> bool:
    """An ace or a joker has no outcome: it gains a bennie, and its player plays again."""
    return card.number <= 1


def judge(
    card: Card, suit: Suit, difficulty: Difficulty, *, plain_miss: bool
) -> tuple[Outcome, Reason]:
    """What any card from 2 to king does."""
    twist = (card.number - 2) % 3
    if card.number < LOWEST_YES["easy"]:
        return NOES[twist], "low"
    spoilt: Outcome = "no" if plain_miss else NOES[twist]
    if suit_of(card) != suit:
        return spoilt, "off_suit"
    if card.number < LOWEST_YES[difficulty]:
        return spoilt, "miss"
    return YESES[twist], "enough"


def forecast(card: Card, suit: Suit, difficulty: Difficulty, *, plain_miss: bool) -> Forecast:
    step = EASIER[difficulty]
    if is_lucky(card):
        return Forecast(now="bennie", reason=None, easier="bennie" if step else None)
    easier = judge(card, suit, step, plain_miss=plain_miss)[0] if step else None
    outcome, reason = judge(card, suit, difficulty, plain_miss=plain_miss)
    return Forecast(now=outcome, reason=reason, easier=easier)
