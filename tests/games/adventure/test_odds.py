"""Adventure's odds, against the real rules."""

from itertools import combinations
from statistics import fmean

import pytest

from facedown.engine import referee
from facedown.engine.common import Join
from facedown.games.adventure import ADVENTURE
from facedown.games.adventure.legs import even_legs
from facedown.games.adventure.moves import Begin, Describe, Draw
from facedown.games.adventure.state import HouseRules


class Colours:
    """Gives a red card at these places in the order of draws, and otherwise a black."""

    def __init__(self, pack, reds):
        self.order = iter([place in reds for place in range(pack)])

    def pick(self, pile):
        red = next(self.order)
        return next(card for card in pile if card.red is red)


def played_out(options, reds):
    """Each state of a game in which the cards fall in this order."""
    state, dealer = ADVENTURE.start(options), Colours(options.pack, reds)
    opening = [("mc", Join(role="mc")), ("ann", Join(role="adventurer"))]
    for seat, move in [*opening, ("ann", Begin(origin="", destination=""))]:
        state = referee.play(ADVENTURE, state, seat, move, dealer).state
    yield state
    while state.winner is None:
        move = Describe() if state.phase == "failure" else Draw()
        state = referee.play(ADVENTURE, state, "mc", move, dealer).state
        yield state


@pytest.mark.parametrize("legs", [4, 5, 6])
def test_the_chances_at_every_moment_match_playing_out_every_order_of_a_small_pack(legs):
    options = HouseRules(pack=12, legs=legs)
    moments = {}
    for reds in combinations(range(12), 6):
        *states, end = played_out(options, reds)
        for state in states:
            futures = moments.setdefault((state.drawn, state.phase), (state, []))[1]
            futures.append((len(state.drawn) in reds, end.winner == "adventurer"))
    for state, futures in moments.values():
        red, arrive = map(fmean, zip(*futures, strict=True))
        chances = ADVENTURE.chances(ADVENTURE.view(state, None))
        assert chances == pytest.approx({"red": red, "arrive": arrive})
    wins = [won for _, won in moments[(), "attempt"][1]]
    assert ADVENTURE.odds(options).figures["win"].value == pytest.approx(fmean(wins))


def test_eighteen_legs_on_a_full_pack_is_exactly_even():
    assert ADVENTURE.odds(HouseRules(legs=18)).figures["win"].value == 0.5
    assert even_legs(52) == 18


def test_the_charts_follow_the_house_rules():
    charts = ADVENTURE.odds(HouseRules(pack=16)).charts
    assert charts["by_legs"].rows["6"] == (0.5, 0.5)
    by_pack = {str(label): row for label, row in charts["by_pack"].rows.items()}
    assert by_pack["16 cards"][:3] == (1, 0.5, 0)


@pytest.mark.parametrize("pack", range(12, 53, 4))
def test_the_chart_of_legs_has_one_foregone_row_at_most_at_either_end(pack):
    wins = [win for win, _ in ADVENTURE.odds(HouseRules(pack=pack)).charts["by_legs"].rows.values()]
    assert wins[0] >= 0.995
    assert all(0.005 < win < 0.995 for win in wins[1:-1])
    assert wins[-1] < 0.5


def test_with_no_set_legs_only_the_chance_of_red_is_known(journey):
    assert ADVENTURE.chances(journey("failure").match.view("ann")) == {"red": 26 / 51}


def test_there_are_no_chances_after_the_end(journey):
    script = journey(legs=1)
    script.play("mc", "draw", "2H")
    assert ADVENTURE.chances(script.match.view("ann")) == {}
