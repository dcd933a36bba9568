"""How far a pack will take the Adventurer, by counting every order of red and black."""

from functools import cache
from itertools import zip_longest
from math import comb

from facedown.games.adventure.rules.evolve import PHASE_AFTER
from facedown.games.adventure.rules.stakes import stakes
from facedown.games.adventure.state import HouseRules, Phase


@cache  # without it, the time doubles with every card
def _orders(reds: int, blacks: int, phase: Phase) -> tuple[int, ...]:
    """How many orders of these cards bring no more successes, one more, two more and so on."""
    if not reds and not blacks:
        return (1,)
    if phase in ("setup", "failure"):  # Neither takes a card, and an attempt follows.
        return _orders(reds, blacks, "attempt")
    at_stake = stakes(phase, successes=0, legs=None)
    red = _orders(reds - 1, blacks, PHASE_AFTER[at_stake.red]) if reds else ()
    black = _orders(reds, blacks - 1, PHASE_AFTER[at_stake.black]) if blacks else ()
    if reds and at_stake.red == "works":
        red = (0, *red)
    return tuple(map(sum, zip_longest(red, black, fillvalue=0)))


def chance_of(legs: int, reds: int, blacks: int, phase: Phase) -> float:
    return sum(_orders(reds, blacks, phase)[legs:]) / comb(reds + blacks, reds)


def chance_to_arrive(pack: int, legs: int) -> float:
    return chance_of(legs, pack // 2, pack // 2, "attempt")


@cache  # saves two fifths of a simulated move
def even_legs(pack: int) -> int:
    """The number of legs that comes nearest to an even chance."""
    return min(range(1, pack // 2 + 1), key=lambda legs: abs(chance_to_arrive(pack, legs) - 0.5))


def planned_legs(options: HouseRules) -> int:
    """The table's number of legs, or else the fair one, which an MC can go by."""
    return options.legs or even_legs(options.pack)
