"""The page's templates, without a browser, in states that a scripted game would not reach."""

import random
import re
from collections import Counter
from html import unescape
from urllib.parse import parse_qsl

import pytest
from markupsafe import Markup

from facedown import Match
from facedown.engine.dealer import FairDealer
from facedown.games.stack import STACK
from facedown.games.stack.bot.hints import HINTS, hint_for
from facedown.web.render.regions import whole
from facedown.web.render.templating import environment
from tests.games.stack.table import STATS, Table
from tests.support.api import http

NAMES = {seat: seat.title() for seat in ("gm", "ann", "bo", "cy", "di")}
PIECES = environment(games={"stack": STACK}).get_template("stack/table.html").module


def any_move(match, chance):
    offers = [(seat, offer) for seat in NAMES for offer in STACK.offers(match.view(seat))]
    contests = [pair for pair in offers if pair[1].outcome or "call" in pair[1].move.type]
    seat, offer = chance.choice(contests if contests and chance.random() < 0.8 else offers)
    choices = {field: chance.choice(values) for field, values in (offer.choices or {}).items()}
    if "players" in choices:
        choices["players"] = (choices["players"],)
    match.play(seat, offer.move.model_copy(update=choices))


def painted(match, seat, chances=None):
    """That seat's panel or, for a spectator, the stage."""
    view = match.view(seat)
    if seat:
        call = ("part", PIECES.mine, (view, list(STACK.offers(view)), NAMES, chances or {}))
    else:
        call = ("part", PIECES.stage, (view, NAMES, {}))
    return whole([call])["part"]


def test_every_seats_panel_holds_exactly_the_moves_that_it_is_offered():
    chance, met, panels = random.Random(1), set(), Counter()
    match = Match("stack", {"decks": 1}, FairDealer(chance))
    for seat in NAMES:
        match.play(seat, {"type": "join", "role": "gm" if seat == "gm" else "player"})
    for _ in range(1000):
        assert "<h2" in painted(match, None)
        for seat in NAMES:
            view = match.view(seat)
            kinds = frozenset(offer.move.type for offer in STACK.offers(view))
            panels[kinds] += 1
            if panels[kinds] > 10:  # The commonest panels come up hundreds of times.
                continue
            spelt = re.findall(r'value="(type=[^"]+)"', painted(match, seat, STACK.chances(view)))
            shown = {
                (m["type"], m["prompt"]) for m in (dict(parse_qsl(unescape(s))) for s in spelt)
            }
            assert shown == {(offer.move.type, offer.move.prompt) for offer in STACK.offers(view)}
            met |= {type for type, _ in shown}
        if len(met) == len(STACK.moves):
            break
        any_move(match, chance)
    assert len(met) == len(STACK.moves)


def gold(table, seat):
    """The main buttons that come before the folds."""
    front = painted(table.match, seat).split("<details")[0]
    buttons = re.findall(r'<button name="move" value="[^"]+">(.*?)<small>', str(front), re.S)
    return [Markup(label).striptags() for label in buttons]


def test_each_player_sees_their_own_result_until_their_next_contest():
    table = Table(ann="3H 2S", bo="KD 2C")
    table.play("gm", "call_resist", players=["ann", "bo"])
    table.play("ann", "resist", "9C", stat="strength")
    table.play("ann", "settle", player="ann")
    table.play("bo", "resist", "2D", stat="strength")
    assert "You lost your last contest, 3 to 9." in painted(table.match, "ann").striptags()
    assert "You won your last contest, 13 to 2." in painted(table.match, "bo").striptags()
    table.play("gm", "call_resist", players=["ann"])
    assert "last contest" not in painted(table.match, "ann")


def test_a_free_loss_is_gold_and_sure_help_comes_before_a_gamble():
    table = Table(ann="6H 2S", bo="9D 2C", cy="KD 3C")
    table.act("ann", "strength", "QC")
    assert gold(table, "cy") == []
    table.play("bo", "help", player="ann", stat="charm")
    table.play("cy", "help", player="ann", stat="strength")
    assert gold(table, "ann") == ["Take the loss"]
    assert re.findall(r"Accept (\w+)", painted(table.match, "ann").striptags()) == ["Cy", "Bo"]


def test_a_rescue_is_gold_only_for_a_helper_who_is_no_worse_off():
    table = Table(ann="6H 2S", bo="9D 8C", cy="KD 3C")
    table.wear_down("bo", ["strength"])
    table.resist("ann", "strength", "10C")
    assert "Save Ann" in painted(table.match, "bo").striptags()
    assert [gold(table, seat) for seat in ("ann", "bo", "cy")] == [
        [],
        [],
        ["Save Ann with Strength"],
    ]


def test_the_turn_order_leaves_the_stage_after_a_round():
    table = Table(ann="KH 2S")
    table.play("gm", "initiative", "9C 4C", sides=["Foes", "Heroes"])
    table.act("ann", "strength", "2C")
    assert "Turn order: Foes, then Heroes" in painted(table.match, None).striptags()
    table.act("ann", "strength", "3C")
    assert "Turn order" not in painted(table.match, None)
    assert table.see("initiative") == ["Foes", "Heroes"]


def test_a_proposal_is_quoted_without_the_spaces_round_it():
    table = Table(ann="KH 2S")
    table.play("ann", "propose", text=" I jump. ")
    assert "“I jump.”" in painted(table.match, "gm").striptags()


def words(table, seat=None):
    return painted(table.match, seat).striptags()


def test_help_says_that_it_spends_the_secret_card_or_a_last_stat():
    table = Table(ann="6H 2S", bo="2H 2D", cy="9D 8C")
    table.wear_down("bo", STATS[:4])
    table.resist("ann", "strength", "7C")
    assert "It spends your Strength." in words(table, "cy")
    assert "It spends your secret card and your Charm." in words(table, "cy")
    assert "last stat" not in words(table, "cy")
    assert "your Keenness. That is your last stat, so you are out." in words(table, "bo")


@pytest.mark.parametrize(
    ("harsh", "warning"),
    [
        (True, "A lost tiebreak still costs them their Strength."),
        (False, "They can still lose the tiebreak. They keep their stat."),
    ],
)
def test_help_that_only_ties_says_what_the_friend_can_still_lose(harsh, warning):
    table = Table({"failed_rescue_burns": harsh}, ann="6H 2S", bo="4D 9C")
    table.resist("ann", "strength", "10C")
    assert f"only ties 10. It spends your Strength. {warning}" in words(table, "bo")


def test_a_danger_to_everyone_says_whom_it_skips():
    table = Table(ann="6H 2S", bo="4D 9C")
    assert "Everyone must resist" in words(table, "gm")
    table.play("gm", "call_resist", players=["bo"])
    assert "Everyone but Bo must resist" in words(table, "gm")


def test_two_equal_cards_show_as_two_and_one_is_chosen():
    table = Table()
    table.play("ann", "join", "8C 8C", role="player")
    panel = painted(table.match, "ann")
    assert (panel.count('aria-label="8 of clubs"'), panel.count(" checked")) == (2, 1)


def test_the_stage_keeps_the_objective_and_drops_a_tiebreak_that_help_overturned():
    table = Table(ann="6H 2S", bo="4D 9C")
    table.play("gm", "set_premise", objective="Catch the train")
    table.resist("ann", "strength", "6C 2D 3D")
    assert "Tiebreak" in words(table)
    table.play("bo", "help", player="ann", stat="strength")
    assert "Tiebreak" not in words(table)
    assert "Objective: Catch the train" in words(table)


def test_the_turn_order_says_that_there_was_a_tie():
    table = Table(ann="KH 2S")
    table.play("gm", "initiative", "9C 9D 2C 4C", sides=["Foes", "Heroes"])
    assert "Turn order, after a tie: Heroes, then Foes" in words(table)


def test_in_a_duel_the_panel_says_what_is_awaited():
    table = Table(ann="9H 2S", bo="4D 9C", cy="KD 3C", di="5D 3D")
    table.play("gm", "call_action", player="ann", stat="strength", against="bo")
    table.play("ann", "act")
    assert "The cards are shown when Bo answers." in words(table, "ann")
    table.play("bo", "resist", stat="strength")
    assert "You are ahead, but Bo may still get help." in words(table, "ann")
    table.play("cy", "help", player="bo", stat="strength")
    assert "Your help has counted, but Ann may still get help too." in words(table, "cy")


def test_after_the_end_no_chip_says_that_anyone_is_doing_anything():
    table = Table(ann="9H 2S", bo="4D 9C")
    table.play("cy", "join", "KD 3C", role="player")
    table.play("gm", "call_resist", players=["ann"])
    table.play("bo", "propose")
    table.play("gm", "end")
    chips = {str(table.match.view(None).badge(seat)) for seat in ("ann", "bo", "cy")}
    assert chips == {"5 stats left"}


@pytest.mark.parametrize("harsh", [False, True])
def test_hints_and_the_rules_page_follow_the_house_rule(server, harsh):
    options = STACK.options(failed_rescue_burns=harsh)
    assert ("only if it wins" in str(HINTS[hint_for("help", options)])) == harsh
    query = {"failed_rescue_burns": str(harsh).lower()}
    page = http().get(f"{server.url}/rules/stack/print", params=query).text
    assert ("keeps their stat even on a loss" in page) != harsh
    assert ("lose a resistance, even with help" in page) == harsh
    assert "An offer lapses" in page
