import random
from collections import Counter
from math import comb

import pytest

from facedown import Match
from facedown.engine.dealer import FairDealer
from facedown.games.destiny import DESTINY
from tests.support.destiny import SUITS


def odds(**options):
    return DESTINY.odds(DESTINY.read_options(options))


def rows_of(chart):
    return {str(label): row for label, row in chart.rows.items()}


def test_a_strong_suit_holds_a_court_card_as_often_as_counting_says():
    figures = odds(jokers=False).figures
    assert figures["strong_hard"].value == pytest.approx(1 - comb(10, 3) / comb(13, 3))
    assert figures["weak_typical"].value == pytest.approx(6 / 13)
    assert figures["bennies"].value == pytest.approx(8 / 13)


def test_the_parts_of_a_stacked_row_make_a_whole():
    rows = [row for chart in odds().charts.values() if chart.stacked for row in chart.rows.values()]
    assert [sum(row) for row in rows] == pytest.approx([1] * 9)


def test_a_card_played_blind_always_does_something():
    columns = zip(*odds().charts["card"].rows.values(), strict=True)
    assert [sum(column) for column in columns] == pytest.approx([1] * 4)


def test_each_point_of_damage_makes_a_suit_like_the_next_weaker():
    rows = rows_of(odds().charts["damage"])
    assert rows["Strong, 2 damage"] == rows["Ordinary, 1 damage"] == rows["Weak, no damage"]
    assert rows["Weak, 1 damage"] == (0, 0, 0)


def test_the_odds_follow_the_house_rules():
    chart = odds(plain_miss=True, jokers=False).charts["card"]
    assert rows_of(chart)["No"][[*map(str, chart.columns)].index("Hard")] == pytest.approx(7 / 13)
    lucky = odds(bennies_stack=True, starting_bennies=3).charts["bennies"]
    assert rows_of(lucky)["Weak"] == (1, 1, 1)


def test_the_odds_agree_with_real_play():
    chance, games, seen = random.Random(1), 1200, Counter()
    for _ in range(games):
        match = Match("destiny", {"bennies_stack": True}, FairDealer(chance))
        strong, weak = chance.sample(SUITS, 2)
        match.play("st", {"type": "join", "role": "storyteller"})
        match.play("ann", {"type": "join", "role": "player"})
        match.play("ann", {"type": "create", "strong": strong, "weak": weak})
        match.play("st", {"type": "challenge", "player": "ann", "suit": weak, "difficulty": "hard"})
        seen["bare"] += could_win(match)
        while luck := [o for o in match.offers("ann") if is_luck(o)]:
            last = match.play("ann", luck[0].move)[-1]
            seen["lucky"] += last.type == "answered"
        seen["lucky"] += could_win(match)
    counted = odds(bennies_stack=True)
    assert seen["bare"] / games == pytest.approx(counted.figures["weak_hard"].value, abs=0.03)
    assert seen["lucky"] / games == pytest.approx(
        rows_of(counted.charts["bennies"])["Weak"][2], abs=0.03
    )


def is_luck(offer):
    return offer.move.type == "ease" or (
        offer.move.type == "play" and offer.outcome.now == "bennie"
    )


def could_win(match):
    plays = [offer for offer in match.offers("ann") if offer.move.type == "play"]
    return any(offer.outcome.now.startswith("yes") for offer in plays)
