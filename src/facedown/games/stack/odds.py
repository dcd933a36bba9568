"""The odds of STACK: counted for one contest, simulated for a character's whole life."""

import random
from collections.abc import Iterator
from math import sqrt
from statistics import fmean, stdev

from facedown.engine.cards import DECK, Card
from facedown.engine.odds import NINETY_FIVE, Chart, Figure, Odds
from facedown.engine.words import Words, _, amount, card_index
from facedown.games.stack.chances import EACH_RANK, beating, beating_a_draw, over_a_draw
from facedown.games.stack.state import StackOptions, start
from facedown.games.stack.state.contest import burns, verdict
from facedown.games.stack.state.deck import Tally, counted
from facedown.games.stack.state.sheet import STATS, high, low

LIVES = 4000
_ACE, *_OTHERS = EACH_RANK


def odds(options: StackOptions) -> Odds:
    deck = start(options).deck.unseen
    plays: dict[Words, tuple[Card, int]] = {
        _("Ace, as 1"): (_ACE, low(_ACE)),
        **{card_index(card.rank): (card, high(card)) for card in _OTHERS},
        _("Ace, as 14"): (_ACE, high(_ACE)),
    }
    wins = {
        label: _winning(value, counted(deck, [card], -1)) for label, (card, value) in plays.items()
    }
    losses = {
        label: (_burning(alone, options, helped=False), _burning(helped, options, helped=True))
        for label, (alone, helped) in wins.items()
    }
    fresh = [_winning(high(card), counted(deck, [card], -1)) for card in EACH_RANK]
    chance = random.Random(0)
    lives = [_resistances_survived(_endless(options, chance)) for _life in range(LIVES)]
    return Odds(
        figures={
            "win": Figure(
                label=_("An open stat wins alone"), value=fmean(alone for alone, _helped in fresh)
            ),
            "win_helped": Figure(
                label=_("An open stat wins with a friend ready to help"),
                value=fmean(helped for _alone, helped in fresh),
            ),
            "resistances": Figure(
                label=_("Resistances that a character survives alone"),
                value=fmean(lives),
                unit="number",
                margin=NINETY_FIVE * stdev(lives) / sqrt(LIVES),
            ),
        },
        charts={
            "by_card": Chart(
                title=_("The chance to win, by card"),
                note=_(
                    "Counted exactly, against a blind draw from the rest of the deck. A helper "
                    "adds an unseen secret card when the player falls behind."
                ),
                heading=_("Your card"),
                columns=(_("Alone"), _("With help")),
                rows=wins,
            ),
            "stat_lost": Chart(
                title=_("The chance that resisting costs you the stat"),
                note=_("Counted exactly, in the same way. A helper always loses their own stat."),
                heading=_("Your card"),
                columns=(_("Alone"), _("With help")),
                rows=losses,
            ),
            "survival": Chart(
                title=_("How many resistances a character survives"),
                note=_(
                    "From {many} simulated characters, who have no help, place their higher "
                    "card and always resist with their best.",
                    many=amount(LIVES),
                ),
                heading=_("Resistances"),
                columns=(_("Still in"),),
                rows={str(n): (sum(life >= n for life in lives) / LIVES,) for n in range(4, 41, 4)},
                margin=NINETY_FIVE * 0.5 / sqrt(LIVES),
            ),
        },
    )


def _winning(value: int, rest: Tally) -> tuple[float, float]:
    """Alone, and with a helper who steps in only if needed."""

    def with_help(opposing: Card) -> float:
        alone = beating(value, high(opposing))
        left = counted(rest, [opposing], -1)
        rescue = over_a_draw(left, lambda card: beating(value + high(card), high(opposing)))
        return alone + (1 - alone) * rescue

    return beating_a_draw(value, rest), over_a_draw(rest, with_help)


def _burning(winning: float, options: StackOptions, *, helped: bool) -> float:
    harsh = options.failed_rescue_burns
    return (1 - winning) * burns(acts=False, helped=helped, lost=True, failed_rescue_burns=harsh)


def _resistances_survived(cards: Iterator[Card]) -> int:
    held, placed = sorted((next(cards), next(cards)), key=low)
    filled, unfilled = [low(placed)], len(STATS) - 1
    survived = 0
    while True:
        value = max(filled, default=0)
        worth, fresh = value, unfilled > 0 and high(held) > value
        if fresh:
            value, worth = high(held), low(held)
            filled.append(worth)
            unfilled -= 1
        result = verdict(value, high(next(cards)))
        while result == "ties":
            result = verdict(high(next(cards)), high(next(cards)))
        if result == "loses":
            filled.remove(worth)
        if not (filled or unfilled):
            return survived
        if fresh and unfilled:
            held = next(cards)
        survived += 1


def _endless(options: StackOptions, chance: random.Random) -> Iterator[Card]:
    """Shuffled only as far as it is read. Few lives outlast it, and for those it starts afresh."""
    while True:
        pile = list(DECK * options.decks)
        while pile:
            yield pile.pop(int(chance.random() * len(pile)))
