"""The oracle, for people who narrate for themselves."""

from collections import Counter

import pytest

from facedown.engine.cards import DECK
from facedown.engine.oracle import answer
from tests.support.api import Table, refusal


@pytest.mark.parametrize(
    ("odds", "of_52"),
    [("unlikely", (5, 8, 24, 15)), ("even", (10, 16, 16, 10)), ("likely", (15, 24, 8, 5))],
)
def test_the_odds_are_exactly_those_that_the_manual_gives(odds, of_52):
    answers = ("yes_and", "yes_but", "no_but", "no_and")
    assert Counter(answer(odds, card) for card in DECK) == dict(zip(answers, of_52, strict=True))


def test_anyone_may_ask_and_the_game_is_left_as_it_was(server):
    table = Table(server, "adventure", "Bo")
    bo, before = table.people[1], table.views()
    bo.move("ask_oracle", text="Is the door locked?", odds="likely")
    bo.move("ask_oracle")
    asked, aloud = table.story()[-2:]
    assert (asked["text"], aloud["text"]) == ("Is the door locked?", "")
    assert asked["told"][0].startswith("It is likely, and the oracle turns up ")
    assert asked["told"][1].startswith("No, ") == ("spades" in asked["told"][0])
    assert aloud["told"][0].startswith("At even odds")
    assert table.views() == before
    assert "the oracle turns up" in bo.page("/story.md").text
    assert refusal(bo.send("ask_oracle", odds="certain")) == (422, "malformed")
