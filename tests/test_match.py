"""`Match`, as other programs call it."""

from types import SimpleNamespace

import pytest

from facedown import Match


@pytest.mark.parametrize("seat", [1, None, "", b"bo", ["bo"]])
def test_a_seat_is_a_string_that_is_not_empty(seat):
    match = Match("stack")
    calls = [lambda seat: match.play(seat, {"type": "join", "role": "player"})]
    for call in calls if seat is None else [*calls, match.view, match.offers]:
        with pytest.raises(ValueError, match="A seat must be a string"):
            call(seat)
    assert not match.view(None).roles
    assert match.offers(None) == []


def test_changing_an_offer_changes_no_later_one():
    match = Match("stack")
    match.play("ann", {"type": "join", "role": "gm"})
    for offer in match.offers("ann"):
        (offer.choices or {}).clear()
    assert {"achieved": (False, True)} in [offer.choices for offer in match.offers("ann")]


@pytest.mark.parametrize("game", ["chess", [], None])
def test_an_unknown_game_is_refused_with_the_choices(game):
    with pytest.raises(ValueError, match="Choose from stack"):
        Match(game)


def test_a_dealer_who_picks_a_card_that_is_not_there_is_named_and_nothing_changes():
    match = Match("stack", {"decks": 1}, SimpleNamespace(pick=lambda pile: "KC"))
    with pytest.raises(ValueError, match="The dealer picked 'KC', which is not in the pile"):
        match.play("ann", {"type": "join", "role": "player"})
    assert not match.view(None).roles


@pytest.mark.parametrize(("sides", "cause"), [("a", "at least 2"), ("abcdefg", "the limit is 6")])
def test_a_list_of_the_wrong_length_is_refused_in_plain_words(sides, cause):
    with pytest.raises(ValueError, match=f"^“sides” has too .*{cause}"):
        Match("stack").play("ann", {"type": "initiative", "sides": list(sides)})
