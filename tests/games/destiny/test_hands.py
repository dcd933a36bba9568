import random

import pytest

from facedown import Match
from facedown.engine.dealer import FairDealer
from tests.support.destiny import ANNS_HAND, SUITS, Destiny

ALL_DAMAGE = {"physical": 3, "mental": 2, "spiritual": 2, "social": 1}


def crowd(players, **options):
    """Everyone strong in the same suit, which is the hardest on its pile."""
    match = Match("destiny", options, FairDealer(random.Random(players)))
    match.play("st", {"type": "join", "role": "storyteller"})
    for number in range(players):
        sit(match, f"p{number}")
    return match


def sit(match, seat):
    match.play(seat, {"type": "join", "role": "player"})
    return match.play(seat, {"type": "create", "strong": "mental", "weak": "social"})


def test_a_hand_is_seen_by_its_holder_alone():
    table = Destiny()
    for viewer in ("st", None):
        shown = table.match.view(viewer).model_dump_json()
        assert not [card for card in ANNS_HAND.split() if f'"{card}"' in shown]
    assert sorted(table.see("hand", "ann")) == sorted(ANNS_HAND.split())


@pytest.mark.parametrize(("players", "decks"), [(3, 1), (4, 2), (8, 2), (9, 3), (12, 3)])
def test_the_fourth_and_ninth_characters_each_bring_a_deck(players, decks):
    piles = crowd(players, jokers=False).view(None).piles
    assert piles["mental"] == 13 * decks - 3 * players
    assert sum(piles.values()) == 52 * decks - 8 * players


@pytest.mark.parametrize(
    ("players", "jokers"), [(1, [0, 0, 1, 1]), (4, [1, 1, 1, 1]), (9, [1, 1, 2, 2])]
)
def test_the_decks_jokers_take_turns_between_the_piles(players, jokers):
    full, bare = (crowd(players, jokers=on).view(None).piles for on in (True, False))
    assert [full[suit] - bare[suit] for suit in SUITS] == jokers


def test_decks_follow_the_characters_in_play_and_are_never_taken_out():
    match = crowd(3)
    match.play("p0", {"type": "leave"})
    assert "deck_added" not in [event.type for event in sit(match, "third")]
    assert "deck_added" in [event.type for event in sit(match, "fourth")]
    match.play("fourth", {"type": "leave"})
    assert "deck_added" not in [event.type for event in sit(match, "fourth again")]


@pytest.mark.parametrize("players", [3, 8, 12])
def test_the_fullest_tables_never_run_a_suit_dry(players):
    match = crowd(players, jokers=False, starting_bennies=5)
    reshuffles = 0
    for seat in match.view(None).players:
        for _ in range(5):
            events = match.play(seat, {"type": "swap", "card": match.view(seat).hand[0]})
            reshuffles += events[0].type == "reshuffled"
        assert [card.suit for card in match.view(seat).hand].count("C") == 3
    view = match.view(None)
    assert reshuffles > 1
    assert (view.piles["mental"] + len(view.discards["mental"]) + 3 * players) % 13 == 0


def nearly_out_of_spades(**options):
    """Five spades are left in the pile: A, 10, J, Q and the joker."""
    table = Destiny(**options)
    table.seat("bo", "2S 3S 4S 2C 3C 2D 5H 4H")
    table.seat("cy", "6S 7S 8S 5C 6C 3D 6H 7H")
    return table


def test_a_pile_that_runs_out_in_mid_deal_takes_back_its_own_discards_alone():
    table = nearly_out_of_spades()
    table.spend(ANNS_HAND)
    table.play("ann", "refresh", "10S JS QS 7C 8C 4D 8H 9H")
    table.spend("10S JS QS 7C 8C 4D 8H 9H")
    # The king comes first in the script, but cannot be drawn until the pile is used up.
    events = table.play("ann", "refresh", "KS AS XS 9C JC 5D 10H JH")
    assert [card for card in events[-1].cards if card.suit == "S"] == ["AS", "XS", "KS"]
    assert (table.see("piles.physical"), table.see("discards.physical")) == (5, [])
    assert table.see("discards.social") == ["QD", "4D"]


def test_a_swap_draws_before_it_discards_so_a_card_cannot_come_straight_back():
    table = nearly_out_of_spades(starting_bennies=5)
    for old, new in [("KS", "10S"), ("10S", "JS"), ("JS", "QS"), ("QS", "AS"), ("AS", "XS")]:
        table.play("ann", "swap", new, card=old)
    assert table.see("piles.physical") == 0
    table.dealer.draws = ["2S", "KS"]
    table.match.play("bo", {"type": "swap", "card": "2S"})
    assert "KS" in table.see("hand", "bo")
    assert table.see("discards.physical") == ["2S"]


def test_a_swap_works_in_mid_challenge_and_has_no_outcome_even_for_an_ace():
    table = Destiny(ANNS_HAND.replace("3H", "AH"), starting_bennies=1)
    table.challenge()
    table.refuse("ann", "swap", card="3H")
    table.play("ann", "swap", "KH", card="AH")
    assert table.see("players.ann.bennies") == 0
    assert table.see("waiting_on") == ["ann"]


def test_an_empty_hand_stays_empty_until_a_challenge_is_set():
    table = Destiny()
    table.spend(ANNS_HAND)
    assert table.see("players.ann.cards") == 0
    table.challenge(draws="2S 3S 4S 2C 3C 2D 5H 4H")
    assert table.see("players.ann.cards") == 8


def test_damage_adds_up_without_a_cap_and_lasts_from_hand_to_hand():
    table = Destiny()
    table.hurt(social=3, physical=2)
    table.play("st", "recover", player="ann", suit="social")
    table.spend(ANNS_HAND)
    for hand in ("2S 2C 3C 5H 4H", "3S 5C 6C 6H 7H"):
        table.play("ann", "refresh", hand)
        table.spend(hand)
    assert table.see("players.ann.damage.social") == 2


def test_only_the_storyteller_deals_and_mends_damage():
    table = Destiny()
    table.hurt(mental=1)
    for type in ("damage", "recover"):
        assert table.refuse("ann", type, player="ann", suit="mental").code == "wrong_role"


def test_only_a_player_with_no_cards_and_none_to_draw_concedes():
    table = Destiny()
    table.hurt(**ALL_DAMAGE)
    table.challenge()
    table.refuse("ann", "concede")
    table.play("st", "withdraw", player="ann")
    table.spend(ANNS_HAND)
    table.refuse("ann", "refresh")
    table.refuse("ann", "concede")
    table.challenge()
    table.play("ann", "concede")
    assert table.see("players.ann.last_outcome") == "no"


def test_recovering_in_mid_challenge_gives_a_spent_player_a_card_to_draw():
    table = Destiny()
    table.hurt(**ALL_DAMAGE)
    table.spend(ANNS_HAND)
    table.challenge()
    table.play("st", "recover", player="ann", suit="physical")
    table.refuse("ann", "concede")
    assert [offer.move.type for offer in table.match.offers("ann") if offer.due] == ["refresh"]
    table.play("ann", "refresh", "QS")
    table.play("ann", "play", card="QS")
    assert table.see("players.ann.last_outcome") == "yes"


def test_a_last_ace_with_nothing_to_draw_still_gives_a_bennie_to_spend():
    table = Destiny(ANNS_HAND.replace("3H", "AH"))
    table.hurt(**ALL_DAMAGE)
    table.spend(ANNS_HAND.replace("3H", ""))
    table.challenge(difficulty="easy")
    table.play("ann", "play", card="AH")
    table.play("ann", "ease")
    assert table.see("players.ann.last_outcome") == "yes"
