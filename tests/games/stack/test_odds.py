import random
from statistics import fmean

import pytest

from facedown.engine import referee
from facedown.engine.common import Join
from facedown.engine.dealer import FairDealer
from facedown.games.stack import STACK, moves
from tests.games.stack.table import Table


class Play:
    """A quick game with a fair, seeded dealer."""

    def __init__(self, dealer, *players):
        self.state, self.dealer = STACK.start(STACK.options()), dealer
        self.move("gm", Join(role="gm"))
        for seat in players:
            self.move(seat, Join(role="player"))

    def move(self, seat, move):
        self.state = referee.play(STACK, self.state, seat, move, self.dealer).state


def test_the_chance_by_card_is_counted_exactly():
    chart = STACK.odds(STACK.options(decks=1)).charts["by_card"]
    rows = {str(label): chances for label, chances in chart.rows.items()}
    assert rows["7"][0] == pytest.approx((5 * 4 + 3 / 2) / 51)
    assert rows["Ace, as 1"][0] == 0
    assert rows["Ace, as 14"] == pytest.approx((1 - 1.5 / 51, 1))


def test_help_saves_a_resisters_stat_unless_a_failed_rescue_burns():
    usual = STACK.odds(STACK.options()).charts["stat_lost"].rows["3"]
    harsh = STACK.odds(STACK.options(failed_rescue_burns=True)).charts["stat_lost"].rows["3"]
    assert usual[1] == 0 < harsh[1] < harsh[0] == usual[0]


def test_the_chance_with_help_agrees_with_real_play():
    dealer, won = FairDealer(random.Random(1)), []
    for _ in range(1500):
        game = Play(dealer, "ann", "bo")
        for seat in ("ann", "bo"):
            game.move(seat, moves.Place(card=game.state.hands[seat][0], stat="strength"))
        game.move("gm", moves.CallResist(players=("ann",)))
        game.move("ann", moves.Resist(stat="charm"))
        if game.state.contests:
            game.move("bo", moves.Help(player="ann", stat="charm"))
        won.append(game.state.players["ann"].last_result == "won")
    expected = STACK.odds(STACK.options()).figures["win_helped"].value
    assert fmean(won) == pytest.approx(expected, abs=0.025)


def test_the_resistances_survived_agree_with_real_play():
    dealer, lives = FairDealer(random.Random(1)), []
    for _ in range(400):
        game = Play(dealer, "ann")
        card = max(game.state.hands["ann"], key=lambda card: card.number)
        game.move("ann", moves.Place(card=card, stat="strength"))
        while not game.state.players["ann"].out:
            game.move("gm", moves.CallResist(players=("ann",)))
            answers = [offer for offer in STACK.offers(STACK.view(game.state, "ann")) if offer.due]
            best = max(answers, key=lambda o: (o.outcome.play.value, o.outcome.play.fills is None))
            game.move("ann", best.move)
        lives.append(game.state.calls - 1)
    expected = STACK.odds(STACK.options()).figures["resistances"].value
    assert fmean(lives) == pytest.approx(expected, abs=1)


def test_a_players_chances_count_only_the_cards_that_they_have_seen():
    table = Table({"decks": 1}, ann="6H AS", bo="2D 3C")
    table.act("ann", "strength", "4C")
    table.play("gm", "call_resist", players=["ann"])
    chances = STACK.chances(table.match.view("ann"))
    assert chances["resist.strength"] == pytest.approx((3 + 4 + 3 + 4 + 3 / 2) / 48)
    assert chances["resist.charm"] == pytest.approx(1 - 1.5 / 48)


def test_the_chance_of_hidden_help_is_that_of_any_unseen_card():
    table = Table({"decks": 1}, ann="2H 3S", bo="2D 3C")
    table.act("ann", "strength", "AC")
    table.play("bo", "help", player="ann", stat="charm")
    assert STACK.chances(table.match.view("ann"))["accept.bo"] == pytest.approx((3 + 4 + 2) / 48)


def test_against_a_players_filled_stat_there_is_no_chance_in_it():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_action", player="ann", stat="strength", against="bo")
    chances = STACK.chances(table.match.view("bo"))
    assert (chances["resist.strength"], chances["resist.charm"]) == (1, 0)
    assert "act" not in STACK.chances(table.match.view("ann"))
