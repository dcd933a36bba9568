import pytest

from tests.games.stack.table import Table


def test_the_gm_is_dealt_nothing_and_sees_no_hand():
    table = Table(ann="6H 7S")
    assert table.see("hand", "gm") == table.see("hand") == []
    assert list(table.see("players")) == ["ann"]
    assert table.see("players.ann.cards") == 1


@pytest.mark.parametrize(("card", "value"), [("JD", 11), ("QS", 12), ("KC", 13)])
def test_court_cards_count_eleven_to_thirteen(card, value):
    assert Table(ann=f"{card} 2S").see("players.ann.stats.strength.value") == value


def test_only_the_gm_calls_a_contest():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.refuse("ann", "call_action", player="bo", stat="charm")
    table.refuse("ann", "call_resist", players=["bo"])
    table.refuse("ann", "act")
    table.refuse("ann", "resist", stat="charm")


@pytest.mark.parametrize("wrong", ["ann", "gm", "nobody", "cy"])
def test_a_call_that_names_a_repeated_wrong_unknown_or_unplaced_seat_is_refused(wrong):
    table = Table(ann="6H 7S")
    table.play("cy", "join", "2C 3C", role="player")
    table.refuse("gm", "call_resist", players=["ann", wrong])
    table.refuse("gm", "call_action", player="ann", stat="charm", against=wrong)


def test_an_action_is_answered_by_acting_and_a_resistance_by_resisting():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_action", player="ann", stat="charm", against="bo")
    table.refuse("ann", "resist", stat="strength")
    table.refuse("bo", "act")


def test_each_resister_has_a_contest_of_their_own():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_resist", players=["ann", "bo"])
    table.play("bo", "resist", "3C", stat="strength")
    assert (table.result("ann"), table.result("bo")) == (None, "won")
    assert table.see("waiting_on") == ["ann"]


def test_a_player_has_a_part_in_one_contest_at_a_time():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_resist", players=["ann"])
    table.refuse("gm", "call_action", player="ann", stat="charm")
    table.refuse("gm", "call_action", player="bo", stat="charm", against="ann")
    table.refuse("gm", "call_resist", players=["bo", "ann"])


def test_an_answer_to_another_player_cannot_be_changed():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_action", player="ann", stat="charm", against="bo")
    table.play("bo", "resist", stat="agility")
    table.refuse("bo", "resist", stat="strength")
    assert "2C" not in table.match.view("ann").model_dump_json()


def test_an_actor_who_loses_to_a_player_burns_nothing():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.duel()
    assert (table.result("ann"), table.result("bo")) == ("lost", "won")
    assert table.face_down("ann") == table.face_down("bo") == []


def test_the_actor_draws_a_tiebreak_before_the_resister_and_its_ace_is_high():
    table = Table(ann="6H 7S", bo="6D 2C")
    table.duel(draws="AC KC")
    assert table.result("ann") == "won"
    assert table.see("players.ann.stats.strength.card") == "6H"


@pytest.mark.parametrize("who", ["gm", "ann"])
@pytest.mark.parametrize("named", ["ann", "bo"])
def test_the_gm_or_the_actor_may_withdraw_until_a_card_is_shown(who, named):
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_action", player="ann", stat="charm", against="bo")
    table.play("ann", "act")
    table.refuse("bo", "withdraw", player=named)
    table.play(who, "withdraw", player=named)
    assert table.see("waiting_on") == []
    assert table.see("hand", "ann") == ["7S"]
    assert table.result("ann") is None


def test_a_resister_cannot_withdraw():
    table = Table(ann="6H 7S")
    table.play("gm", "call_resist", players=["ann"])
    table.refuse("ann", "withdraw", player="ann")
    table.refuse("ann", "settle", player="ann")


def test_a_player_with_no_open_stat_draws_no_confidence_card():
    table = Table(ann="6H 7S")
    for stat, draws in [("toughness", "2C 8S"), ("agility", "2D 9S"), ("charm", "2H 10S")]:
        table.act("ann", stat, draws)
    table.act("ann", "keenness", "2S")
    assert table.see("hand", "ann") == []


def test_a_player_who_is_out_can_be_dealt_in_again_as_someone_new():
    table = Table(ann="2H 2S")
    table.play("ann", "describe", name="Doc")
    table.refuse("gm", "deal_in", player="ann")
    table.wear_down("ann")
    table.refuse("ann", "deal_in", player="ann")
    table.refuse("ann", "propose")
    table.play("gm", "deal_in", "9C 10C", player="ann")
    sheet = table.see("players.ann")
    assert (sheet["out"], sheet["last_result"], sheet["character"]["name"]) == (False, None, "")
    assert not any(sheet["stats"].values())
    assert table.see("waiting_on") == ["ann"]


def test_the_end_leaves_contests_as_they_are_and_waits_on_nobody():
    table = Table(ann="6H 7S")
    table.play("gm", "call_resist", players=["ann"])
    table.play("gm", "end")
    assert table.see("waiting_on") == []
    assert table.see("hand", "ann") == ["7S"]
    table.refuse("ann", "resist", stat="strength")
