import pytest

from tests.games.stack.table import Table


@pytest.fixture
def table():
    return Table(ann="6H 7S", bo="9D 2C", cy="5C AS", di="4D 8C")


def test_a_player_who_leaves_before_placing_is_no_longer_awaited(table):
    table.play("ed", "join", "JC JD", role="player")
    unseen = table.see("unseen")
    table.play("ed", "leave")
    assert table.see("waiting_on") == []
    assert table.see("unseen") == unseen


@pytest.mark.parametrize("leaver", ["ann", "bo"])
def test_leaving_drops_a_contest_that_is_not_yet_answered(table, leaver):
    table.play("gm", "call_action", player="ann", stat="charm", against="bo")
    table.play(leaver, "leave")
    assert table.see("contests") == []


def test_a_dropped_contest_costs_nothing_and_those_left_draw_new_cards(table):
    table.duel("charm", "charm")
    table.play("di", "help", player="bo", stat="charm")
    table.play("ann", "leave", "JC QC")
    assert table.face_down("bo") == table.face_down("di") == []
    assert table.see("players.di.stats.charm.card") == "8C"
    assert (table.see("hand", "bo"), table.see("hand", "di")) == (["JC"], ["QC"])
    assert table.result("bo") is None


def test_an_offer_goes_with_whoever_made_it(table):
    table.act("ann", "strength", "KC")
    table.play("bo", "help", player="ann", stat="strength")
    table.play("bo", "leave")
    table.seat("bo", "JC JD")
    table.refuse("ann", "accept", helper="bo")


def test_help_already_given_stands_and_costs_a_later_character_nothing(table):
    table.duel("charm", "strength")
    table.play("cy", "help", player="ann", stat="charm")
    table.play("ann", "accept", helper="cy")
    table.play("cy", "leave")
    table.seat("cy", "3C 3D")
    table.play("cy", "help", "QC", player="bo", stat="strength")
    assert table.result("ann") == "won"
    assert table.face_down("cy") == ["strength"]


def test_a_loss_can_still_be_taken_when_the_last_possible_helper_leaves():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.resist("ann", "strength", "KC")
    table.play("bo", "leave")
    table.play("ann", "settle", player="ann")
    assert table.result("ann") == "lost"


def test_contests_go_on_while_nobody_is_the_gm(table):
    table.play("gm", "call_resist", players=["ann", "bo"])
    table.play("gm", "leave")
    table.play("ann", "resist", "2D", stat="strength")
    table.play("bo", "take_role", role="gm")
    assert table.result("ann") == "won"
    assert table.see("waiting_on") == table.see("hand", "bo") == []


def test_the_gm_can_change_places_with_a_player_who_is_about_to_lose(table):
    table.resist("ann", "strength", "KC")
    table.play("gm", "hand_over", "JC JD", to="ann")
    assert table.see("waiting_on") == ["gm"]
    assert "ann" not in table.see("players")
    table.play("ann", "call_resist", players=["bo"])
