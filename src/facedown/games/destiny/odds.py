"""The odds of a fresh hand from one deck, counted exactly through the outcome table.

Only two piles hold a joker, so every figure is the mean over the four suits.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import combinations, permutations, product
from statistics import fmean

from facedown.engine.cards import Pile
from facedown.engine.odds import Chart, Figure, Odds
from facedown.engine.words import Message, _, pgettext
from facedown.games.destiny.outcomes import (
    DIFFICULTIES,
    EASIER,
    NOES,
    YESES,
    Difficulty,
    forecast,
    is_lucky,
)
from facedown.games.destiny.state import Challenge, HouseRules
from facedown.games.destiny.suits import (
    ORDINARY,
    STRONG,
    SUITS,
    WEAK,
    Suit,
    by_suit,
    deck,
    share,
)
from facedown.games.destiny.terms import TERMS

KINDS = {
    pgettext("a character’s suit", "Strong"): STRONG,
    pgettext("a character’s suit", "Ordinary"): ORDINARY,
    pgettext("a character’s suit", "Weak"): WEAK,
}
_BEST_FIRST = (*reversed(YESES), *NOES)
_TITLES = (
    pgettext("difficulty", "Easy"),
    pgettext("difficulty", "Typical"),
    pgettext("difficulty", "Hard"),
)

Holding = tuple[tuple[str, ...], int]
"""Of one suit's cards: their best Yes (or "no") at each difficulty, and how many are lucky."""


def odds(rules: HouseRules) -> Odds:
    figures = {}
    for difficulty in DIFFICULTIES[1:]:
        label = _(
            "A Yes in your strong suit, when it is {difficulty}", difficulty=TERMS[difficulty]
        )
        figures[f"strong_{difficulty}"] = Figure(label=label, value=_yes(rules, STRONG, difficulty))
    for difficulty in DIFFICULTIES[1:]:
        label = _("A Yes in your weak suit, when it is {difficulty}", difficulty=TERMS[difficulty])
        figures[f"weak_{difficulty}"] = Figure(label=label, value=_yes(rules, WEAK, difficulty))
    lucky = fmean(sum(map(is_lucky, pile)) / len(pile) for pile in _piles(rules).values())
    figures["bennies"] = Figure(
        label=_("Bennies in a full hand"),
        value=lucky * (STRONG + 2 * ORDINARY + WEAK),
        unit="number",
    )
    charts = {
        "hand": _hand_chart(rules),
        "damage": _damage_chart(rules),
        "bennies": _bennie_chart(rules),
        "card": _card_chart(rules),
    }
    return Odds(figures=figures, charts=charts)


def _hand_chart(rules: HouseRules) -> Chart:
    return Chart(
        title=_("The best that a fresh hand can do"),
        note=_("Its best card for one challenge, with no competency or bennie. Counted exactly."),
        heading=_("Suit and difficulty"),
        columns=(*(TERMS[outcome] for outcome in reversed(YESES)), _("Any No")),
        rows={
            _("{kind}, {difficulty}", kind=kind, difficulty=TERMS[difficulty]): tuple(
                _best(rules, cards, difficulty, outcome) for outcome in (*reversed(YESES), "no")
            )
            for (kind, cards), difficulty in product(KINDS.items(), DIFFICULTIES)
        },
        stacked=True,
    )


def _damage_chart(rules: HouseRules) -> Chart:
    return Chart(
        title=_("What damage does"),
        note=_("The chance that a fresh hand holds a Yes in the damaged suit. Counted exactly."),
        heading=_("Suit and damage"),
        columns=_TITLES,
        rows={
            _hurt(kind, damage): tuple(
                _yes(rules, share(cards, damage), difficulty) for difficulty in DIFFICULTIES
            )
            for kind, cards in KINDS.items()
            for damage in range(cards + 1)
        },
    )


def _bennie_chart(rules: HouseRules) -> Chart:
    return Chart(
        title=_("What luck adds"),
        note=_(
            "The chance of a Yes in a first challenge, playing every ace and joker and easing "
            "it with as many bennies as the rules allow. Counted exactly."
        ),
        heading=_("Suit"),
        columns=_TITLES,
        rows={
            kind: tuple(_yes_with_luck(rules, cards, difficulty) for difficulty in DIFFICULTIES)
            for kind, cards in KINDS.items()
        },
    )


def _card_chart(rules: HouseRules) -> Chart:
    def chances(difficulty: Difficulty, *, on_suit: bool) -> tuple[float, ...]:
        tally: dict[str, float] = dict.fromkeys((*_BEST_FIRST, "bennie"), 0.0)
        for place, pile in enumerate(_piles(rules).values()):
            suit = SUITS[place if on_suit else place - 1]
            for card in pile:
                outcome = forecast(card, suit, difficulty, plain_miss=rules.plain_miss).now
                tally[outcome] += 1 / len(pile) / len(SUITS)
        return tuple(tally.values())

    columns = [chances(difficulty, on_suit=True) for difficulty in DIFFICULTIES]
    rows = zip(*columns, chances("typical", on_suit=False), strict=True)
    return Chart(
        title=_("One card, played blind"),
        note=_("Every card of the challenge’s suit in turn, and then of another. Counted exactly."),
        heading=_("Result"),
        columns=(*_TITLES, _("Wrong suit")),
        rows=dict(zip((TERMS[result] for result in (*_BEST_FIRST, "bennie")), rows, strict=True)),
    )


def _hurt(kind: Message, damage: int) -> Message:
    if not damage:
        return _("{kind}, no damage", kind=kind)
    return _("{kind}, {points} damage", kind=kind, points=damage)


def _piles(rules: HouseRules) -> dict[Suit, Pile]:
    return by_suit(deck(1, jokers=rules.jokers))


@cache  # the odds take some twenty times as long without it
def _holdings(rules: HouseRules, suit: Suit, cards: int) -> Mapping[Holding, float]:
    pile = _piles(rules)[suit]
    does = {
        (card, difficulty): forecast(card, suit, difficulty, plain_miss=rules.plain_miss).now
        for card, difficulty in product(pile, DIFFICULTIES)
    }

    def best(hand: Pile, difficulty: Difficulty) -> str:
        held = {does[card, difficulty] for card in hand}
        return next((outcome for outcome in reversed(YESES) if outcome in held), "no")

    counts = Counter(
        (tuple(best(hand, difficulty) for difficulty in DIFFICULTIES), sum(map(is_lucky, hand)))
        for hand in combinations(pile, cards)
    )
    return {holding: count / counts.total() for holding, count in counts.items()}


def _best(rules: HouseRules, cards: int, difficulty: Difficulty, outcome: str) -> float:
    column = DIFFICULTIES.index(difficulty)
    return fmean(
        sum(
            p
            for (best, _lucky), p in _holdings(rules, suit, cards).items()
            if best[column] == outcome
        )
        for suit in SUITS
    )


def _yes(rules: HouseRules, cards: int, difficulty: Difficulty) -> float:
    return sum(_best(rules, cards, difficulty, outcome) for outcome in YESES)


def _yes_with_luck(rules: HouseRules, cards: int, difficulty: Difficulty) -> float:
    chances = []
    most = rules.starting_bennies + STRONG + 2 * ORDINARY + WEAK
    eased = [_eased(rules, difficulty, bennies) for bennies in range(most + 1)]
    for counts in sorted(set(permutations((STRONG, ORDINARY, ORDINARY, WEAK)))):
        hand = dict(zip(SUITS, counts, strict=True))
        for suit in (suit for suit in SUITS if hand[suit] == cards):
            elsewhere = _luck(rules, {other: hand[other] for other in SUITS if other != suit})
            chances.append(
                sum(
                    p * q
                    for (best, lucky), p in _holdings(rules, suit, cards).items()
                    for bennies, q in elsewhere.items()
                    if _wins(best, eased[lucky + bennies])
                )
            )
    return round(fmean(chances), 12)  # so that a certainty is exactly 1


def _luck(rules: HouseRules, hand: Mapping[Suit, int]) -> dict[int, float]:
    """The chance of each number of bennies, from the start and from these suits."""
    chances = {rules.starting_bennies: 1.0}
    for suit, cards in hand.items():
        before, chances = chances, {}
        for (_yeses, lucky), p in _holdings(rules, suit, cards).items():
            for bennies, q in before.items():
                chances[bennies + lucky] = chances.get(bennies + lucky, 0) + p * q
    return chances


def _wins(best: tuple[str, ...], eased: Difficulty | None) -> bool:
    return eased is None or best[DIFFICULTIES.index(eased)] in YESES


def _eased(rules: HouseRules, set_at: Difficulty, bennies: int) -> Difficulty | None:
    """What a challenge becomes once it has taken as many of these bennies as it may."""
    difficulty: Difficulty | None = set_at
    for _bennie in range(bennies):
        if difficulty is None:
            break
        challenge = Challenge(suit=SUITS[0], difficulty=difficulty, set_at=set_at, text="")
        if challenge.takes_a_step(rules):
            difficulty = EASIER[difficulty]
    return difficulty
