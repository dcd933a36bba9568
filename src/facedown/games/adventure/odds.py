"""The exact odds of a journey, at the table and on the odds page."""

from facedown.engine.odds import Chart, Figure, Odds
from facedown.engine.words import _, ngettext, sentences
from facedown.games.adventure.legs import chance_of, chance_to_arrive, even_legs, planned_legs
from facedown.games.adventure.state import HouseRules
from facedown.games.adventure.view import AdventureView

_PACKS = range(12, 53, 4)
_LEGS = range(3, 22, 3)
_SLIGHT = 0.005
_COUNTED = _("Exact: every order of red and black is counted.")


def chance_from_here(view: AdventureView, legs: int) -> float:
    reds = view.reds_left
    return chance_of(legs - view.successes, reds, view.cards_left - reds, view.phase)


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
    in_time = ngettext(
        "The Adventurer makes one leg in time", "The Adventurer makes {n} legs in time", legs
    )
    return Odds(
        figures={
            "win": Figure(label=in_time, value=by_legs[legs]),
            "even_legs": Figure(
                label=_("Legs for the fairest game"), value=even_legs(pack), unit="number"
            ),
            "successes": Figure(
                label=_("Successful attempts in a whole pack, on average"),
                value=sum(by_legs.values()),
                unit="number",
            ),
        },
        charts={
            "by_legs": Chart(
                title=_("Who wins with a pack of {n}", n=pack),
                note=sentences(_("Shorter journeys are all but sure to arrive."), _COUNTED),
                heading=_("Legs"),
                columns=(_("Adventurer"), _("Forces")),
                rows={str(count): (win, 1 - win) for count, win in _in_doubt(by_legs).items()},
                stacked=True,
            ),
            "by_pack": Chart(
                title=_("The chance of arriving, by pack and legs"),
                note=sentences(_("About one card in three is a successful attempt."), _COUNTED),
                heading=_("Pack"),
                columns=tuple(ngettext("{n} leg", "{n} legs", count) for count in _LEGS),
                rows={
                    ngettext("{n} card", "{n} cards", size): tuple(
                        chance_to_arrive(size, count) for count in _LEGS
                    )
                    for size in _PACKS
                },
            ),
        },
    )


def _in_doubt(by_legs: dict[int, float]) -> dict[int, float]:
    """From the last length that is all but sure to the first that is all but hopeless."""
    return {
        legs: win
        for legs, win in by_legs.items()
        if by_legs.get(legs + 1, 0) < 1 - _SLIGHT and by_legs.get(legs - 1, 1) > _SLIGHT
    }
