"""The exact odds of a journey, by counting every order in which red and black can fall."""

from functools import cache
from itertools import zip_longest
from math import comb

from facedown.engine.odds import Chart, Figure, Odds
from facedown.games.adventure.evolve import PHASE_AFTER
from facedown.games.adventure.stakes import stakes
from facedown.games.adventure.state import HouseRules, Phase
from facedown.games.adventure.view import AdventureView

_PACKS = range(12, 53, 4)
_LEGS = range(3, 22, 3)
_COUNTED = "Exact: every order of red and black is counted."


@cache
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


def _chance_of(legs: int, reds: int, blacks: int, phase: Phase) -> float:
    return sum(_orders(reds, blacks, phase)[legs:]) / comb(reds + blacks, reds)


def chance_to_arrive(pack: int, legs: int) -> float:
    return _chance_of(legs, pack // 2, pack // 2, "attempt")


def chance_from_here(view: AdventureView, legs: int) -> float:
    reds = view.reds_left
    return _chance_of(legs - view.successes, reds, view.cards_left - reds, view.phase)


@cache
def even_legs(pack: int) -> int:
    """The number of legs that comes nearest to an even chance."""
    return min(range(1, pack // 2 + 1), key=lambda legs: abs(chance_to_arrive(pack, legs) - 0.5))


def planned_legs(options: HouseRules) -> int:
    """The table's number of legs, or else the fair one, which a stand-in MC goes by."""
    return options.legs or even_legs(options.pack)


def chances(view: AdventureView) -> dict[str, float]:
    """Of a red card next and, where the legs are counted, of arriving in time."""
    if view.phase == "over":
        return {}
    found = {"red": view.reds_left / view.cards_left}
    if view.options.legs is not None:
        found["arrive"] = chance_from_here(view, view.options.legs)
    return found


def odds(options: HouseRules) -> Odds:
    pack, legs = options.pack, planned_legs(options)
    by_legs = {count: chance_to_arrive(pack, count) for count in range(1, pack // 2 + 1)}
    journey = f"makes {legs} legs" if legs > 1 else "makes one leg"
    return Odds(
        figures={
            "win": Figure(label=f"The Adventurer {journey} in time", value=by_legs[legs]),
            "even_legs": Figure(
                label="Legs for the fairest game", value=even_legs(pack), unit="number"
            ),
            "successes": Figure(
                label="Successful attempts in a whole pack, on average",
                value=sum(by_legs.values()),
                unit="number",
            ),
        },
        charts={
            "by_legs": Chart(
                title=f"Who wins with a pack of {pack}",
                note=f"The longer the journey, the likelier the pack runs out. {_COUNTED}",
                heading="Legs",
                columns=("Adventurer", "Forces"),
                rows={str(count): (win, 1 - win) for count, win in by_legs.items()},
                stacked=True,
            ),
            "by_pack": Chart(
                title="The chance of arriving, by pack and legs",
                note=f"About one card in three is a successful attempt. {_COUNTED}",
                heading="Pack",
                columns=tuple(f"{count} legs" for count in _LEGS),
                rows={
                    f"{size} cards": tuple(chance_to_arrive(size, count) for count in _LEGS)
                    for size in _PACKS
                },
            ),
        },
    )
