import pytest

from facedown import Refused
from tests.support.destiny import ANNS_HAND, Destiny

BOS_HAND = "2S 3S 4S 2C 3C 2D 5H 4H"


def test_only_the_storyteller_sets_and_withdraws_a_challenge():
    table = Destiny()
    table.refuse("ann", "challenge", player="ann", suit="mental", difficulty="easy")
    table.challenge()
    table.refuse("ann", "withdraw", player="ann")
    table.play("st", "withdraw", player="ann")
    assert table.see("players.ann.challenge") is None
    assert table.see("players.ann.cards") == 8
    assert table.see("players.ann.last_outcome") is None
    table.refuse("st", "withdraw", player="ann")


@pytest.mark.parametrize("player", ["st", "bo", "nobody"])
def test_a_challenge_needs_a_player_with_a_character(player):
    table = Destiny()
    table.play("bo", "join", role="player")
    refusal = table.refuse("st", "challenge", player=player, suit="mental", difficulty="easy")
    assert refusal.code == "wrong_seat"


def test_each_player_has_one_challenge_open_at_most():
    table = Destiny()
    table.seat("bo", BOS_HAND)
    table.challenge()
    table.refuse("st", "challenge", player="ann", suit="mental", difficulty="easy")
    table.challenge(player="bo")
    assert table.see("waiting_on") == ["ann", "bo"]


def test_a_played_card_must_be_in_the_hand_and_is_discarded_face_up_in_its_own_suit():
    table = Destiny()
    table.challenge("mental")
    table.refuse("ann", "play", card="AS")
    table.refuse("st", "play", card="KS")
    table.play("ann", "play", card=" ks ")
    assert table.see("discards") == {
        "mental": [],
        "social": [],
        "spiritual": [],
        "physical": ["KS"],
    }


def test_only_that_player_or_the_storyteller_invokes():
    table = Destiny()
    table.seat("bo", BOS_HAND)
    table.refuse("ann", "invoke", player="ann", source="Rope")
    table.challenge()
    table.refuse("bo", "invoke", player="ann", source="Rope")
    table.play("st", "invoke", player="ann", source="Rope")
    assert table.see("players.ann.challenge.difficulty") == "typical"


def test_after_a_bennie_nothing_more_eases_that_challenge_but_the_next_starts_afresh():
    table = Destiny(starting_bennies=2)
    table.challenge()
    table.play("ann", "ease")
    table.refuse("ann", "ease")
    table.refuse("ann", "invoke", player="ann", source="Rope")
    table.play("ann", "play", card="9S")
    table.challenge()
    table.play("ann", "ease")
    assert table.see("players.ann.bennies") == 0


def test_with_bennies_stack_every_bennie_is_a_step_but_a_competency_still_counts_once():
    table = Destiny(starting_bennies=3, bennies_stack=True)
    table.challenge()
    table.play("ann", "ease")
    table.play("ann", "invoke", player="ann", source="Rope")
    table.refuse("ann", "invoke", player="ann", source="Ladder")
    assert table.see("players.ann.challenge.difficulty") == "easy"
    assert table.offered("ann", "ease")[0].outcome.difficulty is None
    table.play("ann", "ease")
    assert table.see("players.ann.last_outcome") == "yes"
    assert (table.see("players.ann.cards"), table.see("players.ann.bennies")) == (8, 1)


def test_an_ace_leaves_the_challenge_as_eased_as_it_was():
    table = Destiny(ANNS_HAND.replace("3H", "AH"))
    table.challenge()
    table.play("ann", "invoke", player="ann", source="Rope")
    table.play("ann", "play", card="AH")
    assert table.see("players.ann.challenge.difficulty") == "typical"
    assert table.see("players.ann.last_outcome") is None
    table.refuse("ann", "ease")


def test_a_proposal_suggests_the_suit_of_the_storytellers_offer_and_ends_with_the_challenge():
    table = Destiny()
    table.play("ann", "propose", text="I bluff.", suit="social")
    assert table.see("waiting_on") == []
    [offer] = table.offered("st", "challenge")
    table.match.play("st", offer.move)
    assert table.see("players.ann.challenge.suit") == "social"
    assert table.see("players.ann.proposal") is None


def test_a_proposal_needs_no_words_and_can_be_put_aside_by_its_player_or_the_storyteller():
    table = Destiny()
    table.seat("bo", BOS_HAND)
    for seat in ("ann", "st"):
        table.play("ann", "propose", text=" ", suit="")
        assert table.see("players.ann.proposal") == {"suit": None, "text": ""}
        table.refuse("bo", "dismiss", player="ann")
        table.play(seat, "dismiss", player="ann")
    table.refuse("st", "dismiss", player="ann")


@pytest.mark.parametrize(
    ("seat", "type"), [("ann", "ease"), ("ann", "swap"), ("st", "damage"), ("st", "set_title")]
)
def test_a_double_tap_lands_once(seat, type):
    table = Destiny(starting_bennies=5, bennies_stack=True)
    table.challenge()
    [offer] = table.offered(seat, type)
    table.dealer.draws = ["JC"]
    table.match.play(seat, offer.move)
    with pytest.raises(Refused, match="moved on"):
        table.match.play(seat, offer.move)


def test_an_answer_outlives_other_players_moves_but_not_its_own_challenge():
    table = Destiny()
    table.challenge()
    first, second, *_ = table.offered("ann", "play")
    table.seat("bo", BOS_HAND)
    table.spend("2S", player="bo")
    table.hurt(mental=1)
    table.match.play("ann", first.move)
    table.challenge()
    with pytest.raises(Refused, match="moved on"):
        table.match.play("ann", second.move)


def test_the_end_leaves_hands_and_challenges_as_they_are_and_waits_on_nobody():
    table = Destiny()
    table.challenge()
    table.play("st", "end")
    assert table.see("waiting_on") == []
    assert len(table.see("hand", "ann")) == 8
    assert table.see("players.ann.challenge.suit") == "physical"
    table.refuse("ann", "play", card="KS")
