"""What Destiny's templates say, drawn from scripted tables with no browser."""

import re

import pytest

from facedown.games import GAMES
from facedown.games.destiny import DESTINY
from facedown.games.destiny.bot.hints import HINTS, hint_for
from facedown.web.render.regions import whole
from facedown.web.render.templating import environment, macros
from tests.support.api import http
from tests.support.destiny import Destiny

NAMES = {"st": "Sam", "ann": "Ann", "bo": "Bo", "cy": "Cy", "di": "Di"}
BOS_HAND = "2S 3S 4S 2C 3C 2D 4H 5H"


@pytest.fixture(scope="module")
def pieces():
    return macros(environment(games=GAMES), "destiny/table.html")


def drawn(macro, *arguments):
    return whole([("it", macro, arguments)])["it"]


def panel(pieces, table, seat):
    return drawn(pieces.mine, table.match.view(seat), table.match.offers(seat), NAMES, None)


def test_two_identical_cards_show_as_two(pieces):
    table = Destiny()
    table.seat("bo", BOS_HAND)
    table.seat("cy", "6S 7S 8S 5C 6C 3D 6H 7H")
    table.seat("di", "JS QS 10S 8C 8C 4D 8H 9H")
    table.challenge("mental", player="di")
    held = r'dealt" role="img" aria-label="8 of clubs"'
    assert len(re.findall(held, panel(pieces, table, "di"))) == 2
    table.play("di", "play", card="8C")
    assert len(re.findall(held, panel(pieces, table, "di"))) == 1


def test_each_result_stays_on_the_stage_until_another_challenge_is_set(pieces):
    def stage():
        return drawn(pieces.stage, table.match.view(None), NAMES, None).striptags()

    table = Destiny()
    table.seat("bo", BOS_HAND)
    table.challenge()
    table.challenge(player="bo")
    table.play("ann", "play", card="KS")
    assert stage().startswith("Ann: K Yes, and… Bo: Physical, hard")
    table.play("bo", "play", card="3S")
    assert stage() == "Ann: K Yes, and… Bo: 3 No"
    table.challenge()
    assert stage().startswith("Ann: Physical, hard")


def test_making_it_easier_says_what_would_be_and_leaves_the_hand_as_it_is(pieces):
    table = Destiny()
    table.challenge()
    html = panel(pieces, table, "ann")
    assert re.findall("The (\\w+) would then be ([^.]+)", html.striptags()) == [("9", "Yes")]
    assert "Play the 9: No Not high enough." in html.striptags()


def test_chips_say_nothing_of_play_after_the_end(pieces):
    table = Destiny()
    table.play("bo", "join", role="player")
    table.hurt(mental=1)
    for ending, badges in ((False, ["8 cards · hurt", "choosing suits"]), (True, ["", ""])):
        if ending:
            table.play("st", "end")
        assert [pieces.badge(table.match.view(None), seat) for seat in ("ann", "bo")] == badges


def test_hints_follow_the_house_rules(pieces):
    for on in (False, True):
        table = Destiny(plain_miss=on, jokers=on)
        table.challenge()
        assert ("a plain No" in panel(pieces, table, "ann")) == on
        assert ("joker" in table.refuse("ann", "ease").message) == on
        rules = DESTINY.read_options({"bennies_stack": on})
        assert ("a further step" in str(HINTS[hint_for("bennie", rules)])) == on


@pytest.mark.parametrize(
    ("rule", "usual", "instead"),
    [
        ("jokers=false", "ace or a joker", "without its jokers"),
        ("bennies_stack=true", "one step in all", "every bennie adds a step"),
        ("plain_miss=true", "it keeps its “and” or “but”", "becomes a plain No"),
        ("starting_bennies=2", "Starting bennies: 0", "begins with 2 bennies"),
    ],
)
def test_the_rules_page_follows_the_house_rules(server, rule, usual, instead):
    plain, ours = (http().get(f"{server.url}/rules/destiny?{query}").text for query in ("", rule))
    assert [usual in plain, instead in plain] == [True, False]
    assert [usual in ours, instead in ours] == [False, True]
