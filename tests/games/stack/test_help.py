import pytest

from facedown.engine import referee
from facedown.games.stack import STACK, moves
from tests.games.stack.table import STATS, Table


@pytest.fixture
def table():
    return Table(ann="6H 7S", bo="9D 2C", cy="5C AS", di="4D 8C")


def test_nobody_helps_before_the_cards_or_after_a_win(table):
    table.play("gm", "call_resist", players=["ann"])
    table.refuse("bo", "help", player="ann", stat="strength")
    table.play("ann", "resist", "2D", stat="strength")
    table.refuse("bo", "help", player="ann", stat="strength")


def test_the_wait_for_help_comes_after_the_tiebreak(table):
    table.resist("ann", "strength", "6C 2D 3D")
    assert table.see("waiting_on") == ["ann"]
    table.refuse("gm", "help", player="ann", stat="strength")
    table.play("di", "help", player="ann", stat="strength")
    assert table.result("ann") == "won"


def test_nobody_waits_for_a_player_who_has_not_placed_or_is_out():
    table = Table(ann="6H 7S", bo="2H 2S")
    table.wear_down("bo")
    table.play("cy", "join", "9C 9D", role="player")
    table.resist("ann", "strength", "JC")
    assert table.result("ann") == "lost"


def test_a_contest_waits_for_a_busy_player_who_can_help_once_they_are_free():
    table = Table(ann="6H 7S", bo="9D 2C")
    table.play("gm", "call_resist", players=["ann", "bo"])
    table.play("ann", "resist", "JC", stat="strength")
    table.refuse("bo", "help", player="ann", stat="strength")
    table.play("bo", "resist", "2D", stat="strength")
    table.play("bo", "help", player="ann", stat="strength")
    assert table.result("ann") == "won"


def test_a_helpers_confidence_ace_is_fourteen_and_leaves_a_one_face_down(table):
    table.resist("ann", "strength", "AC")
    table.play("cy", "help", "3D", player="ann", stat="charm")
    assert table.result("ann") == "won"
    assert table.see("players.cy.stats.charm") == {"card": "AS", "value": 1, "face_down": True}
    assert table.result("cy") is None


def test_fourteen_ties_the_gms_ace_and_brings_a_new_tiebreak(table):
    table.resist("ann", "strength", "AC")
    table.play("di", "help", "2D 3D 4H", player="ann", stat="charm")
    assert table.result("ann") == "lost"
    assert table.see("hand", "di") == ["4H"]


def test_a_face_down_stat_cannot_help(table):
    table.resist("ann", "strength", "8D")
    table.play("bo", "help", player="ann", stat="strength")
    table.resist("ann", "strength", "8H")
    table.refuse("bo", "help", player="ann", stat="strength")


@pytest.mark.parametrize(("opposing", "burned"), [("KC", ["strength"]), ("7C", [])])
def test_under_the_house_rule_only_a_failed_rescue_burns(opposing, burned):
    table = Table({"failed_rescue_burns": True}, ann="6H 7S", bo="2D 2C")
    table.resist("ann", "strength", opposing)
    assert table.offers("bo", "help")[0].outcome.burns == next(iter(burned), None)
    table.play("bo", "help", player="ann", stat="strength")
    assert table.face_down("ann") == burned


def test_a_helper_who_gives_their_last_stat_is_warned_and_goes_out():
    table = Table(ann="6H 7S", bo="2H 2S")
    table.wear_down("bo", STATS[:4])
    table.resist("ann", "strength", "7C")
    (offer,) = table.offers("bo", "help")
    assert offer.outcome.helper_out
    table.play("bo", "help", player="ann", stat="keenness")
    assert table.see("players.bo.out")


def test_an_offer_keeps_its_card_hidden_and_costs_nothing_if_declined(table):
    table.act("ann", "strength", "KC")
    table.play("di", "help", player="ann", stat="charm")
    assert "8C" not in table.match.view("ann").model_dump_json()
    (offer,) = table.offers("ann", "accept")
    assert (offer.outcome.value, offer.outcome.total, offer.outcome.verdict) == (None, None, None)
    table.play("ann", "settle", player="ann")
    assert table.face_down("ann") == table.face_down("di") == []
    assert table.see("hand", "di") == ["8C"]


def test_a_new_offer_replaces_the_last_and_makes_a_tap_on_the_old_one_stale(table):
    table.act("ann", "strength", "KC")
    table.play("bo", "help", player="ann", stat="strength")
    (old,) = table.offers("ann", "accept")
    table.play("bo", "help", player="ann", stat="charm")
    assert table.refuse("ann", "accept", helper="bo", prompt=old.move.prompt).code == "stale"
    table.play("ann", "accept", "3D", helper="bo")
    assert table.result("ann") == "lost"
    assert (table.face_down("ann"), table.face_down("bo")) == (["strength"], ["charm"])


def test_an_offer_lapses_for_good_when_its_helper_is_called_and_can_be_made_anew():
    table = Table(ann="8H 3S", bo="9D 7C")
    table.act("ann", "strength", "KC")
    table.play("bo", "help", player="ann", stat="charm")
    table.play("gm", "call_resist", players=["bo"])
    table.play("bo", "resist", "QC", stat="agility")
    table.play("bo", "settle", "2D", player="bo")
    assert table.offers("ann", "accept") == []
    assert table.refuse("ann", "accept", helper="bo").code == "lapsed"
    table.play("bo", "help", player="ann", stat="strength")
    table.play("ann", "accept", helper="bo")
    assert table.result("ann") == "won"


@pytest.mark.parametrize(
    "call", [{"player": "bo"}, {"player": "di", "against": "bo"}], ids=["acting", "resisting"]
)
def test_an_action_lapses_only_the_offers_of_those_whom_it_calls(table, call):
    table.act("ann", "strength", "KC")
    for helper in ("bo", "cy"):
        table.play(helper, "help", player="ann", stat="strength")
    table.play("gm", "call_action", stat="strength", **call)
    table.play("gm", "withdraw", player="bo")
    assert [offer.move.helper for offer in table.offers("ann", "accept")] == ["cy"]


def test_an_offer_outlasts_another_offer_but_lapses_when_that_is_accepted(table):
    for actor, opposing in (("ann", "KC"), ("di", "KD")):
        table.act(actor, "strength", opposing)
        table.play("bo", "help", player=actor, stat="charm")
    assert table.offers("ann", "accept")
    table.play("di", "accept", "3D", helper="bo")
    assert table.refuse("ann", "accept", helper="bo").code == "lapsed"


def test_an_offer_lapses_when_its_helper_saves_someone_else(table):
    table.act("ann", "strength", "KC")
    table.play("bo", "help", player="ann", stat="charm")
    table.resist("di", "strength", "8D")
    table.play("bo", "help", player="di", stat="strength")
    assert table.refuse("ann", "accept", helper="bo").code == "lapsed"


def test_only_its_helper_retracts_an_offer_and_at_no_cost(table):
    table.act("ann", "strength", "KC")
    table.play("bo", "help", player="ann", stat="charm")
    for seat in ("gm", "ann", "cy"):
        assert table.refuse(seat, "retract", player="ann").code == "no_offer"
    table.play("bo", "retract", player="ann")
    assert table.refuse("ann", "accept", helper="bo").code == "no_offer"
    assert table.refuse("bo", "retract", player="ann").code == "no_offer"
    assert (table.face_down("bo"), table.see("hand", "bo")) == ([], ["2C"])


def test_a_game_stored_before_offers_lapsed_replays_as_it_was():
    table, events = Table(), []
    for seat, cards in (("ann", "6H 7S"), ("bo", "9D 2C")):
        events += table.play(seat, "join", cards, role="player")
        events += table.play(seat, "place", card=cards[:2], stat="strength")
    events += table.play("gm", "call_action", player="ann", stat="strength")
    events += table.play("ann", "act", "KC")
    events += table.play("bo", "help", player="ann", stat="strength")
    events += table.play("gm", "call_resist", players=["bo"])
    events += table.play("gm", "withdraw", player="bo")
    state = STACK.start(STACK.options())
    for event in events:
        if event.type != "lapsed":
            state = referee.evolve(STACK, state, event)
    turn = referee.play(STACK, state, "ann", moves.Accept(helper="bo"), table.dealer)
    assert turn.state.players["ann"].last_result == "won"


def test_between_players_each_side_may_have_one_helper(table):
    table.duel()
    table.refuse("cy", "help", player="bo", stat="strength")
    table.play("cy", "help", player="ann", stat="strength")
    table.play("di", "help", player="ann", stat="strength")
    table.play("ann", "accept", helper="cy")
    assert table.see("waiting_on") == ["bo"]
    table.refuse("bo", "accept", helper="di")
    table.refuse("cy", "help", player="bo", stat="charm")
    table.refuse("gm", "call_resist", players=["cy"])
    table.refuse("ann", "settle", player="bo")
    table.refuse("gm", "settle", player="ann")
    table.play("di", "help", player="bo", stat="strength")
    assert (table.result("ann"), table.result("bo")) == ("lost", "won")
    burned = [seat for seat in ("ann", "bo", "cy", "di") if table.face_down(seat)]
    assert burned == ["ann", "cy", "di"]


def test_the_other_side_does_not_wait_when_the_only_onlooker_has_helped():
    table = Table(ann="6H 7S", bo="9D 2C", cy="5C AS")
    table.duel()
    table.play("cy", "help", player="ann", stat="strength")
    table.play("ann", "accept", helper="cy")
    assert table.face_down("bo") == ["strength"]


def test_new_cards_go_to_the_actor_the_resister_and_then_helpers_as_they_helped(table):
    table.duel("charm", "charm")
    table.play("di", "help", player="bo", stat="charm")
    table.play("cy", "help", player="ann", stat="charm")
    table.play("ann", "accept", "10C JC QC KC", helper="cy")
    hands = [table.see("hand", seat) for seat in ("ann", "bo", "di", "cy")]
    assert hands == [["10C"], ["JC"], ["QC"], ["KC"]]


def test_each_help_offer_gives_its_sum(table):
    table.resist("ann", "strength", "AC")
    sums = {o.move.stat: (o.outcome.total, o.outcome.verdict) for o in table.offers("di", "help")}
    assert (sums["strength"], sums["charm"]) == ((10, "loses"), (14, "ties"))
