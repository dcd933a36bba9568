"""The rules that all games share, and the `Match` API."""

import random

import pytest

from facedown import Match, Refused
from facedown.engine.common import Join
from facedown.engine.dealer import FairDealer
from facedown.engine.frozen import replace
from facedown.games import GAMES
from tests.support.driver import choose

SEATS = ("nora", "ann", "bo", "cy")


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]


@pytest.fixture
def narrator(game):
    return game.narrator.id


@pytest.fixture
def player(game):
    """The role that any number may hold."""
    return game.roles[-1].id


@pytest.fixture
def match(game):
    """A game in progress, with Nora narrating."""
    chance = random.Random(3)
    match = Match(game.id, dealer=FairDealer(chance))
    for place, seat in enumerate(SEATS):
        match.play(seat, Join(role=game.roles[min(place, len(game.roles) - 1)].id))
    for seat in SEATS:
        if due := [offer for offer in match.offers(seat) if offer.due]:
            match.play(seat, choose(game, due[0], chance))
    return match


def views(match):
    return [match.view(seat) for seat in (None, *SEATS)]


def refusal(match, seat, type, **fields):
    before = views(match)
    with pytest.raises(Refused) as refused:
        match.play(seat, {"type": type, **fields})
    assert views(match) == before
    assert not isinstance(refused.value, ValueError)
    return refused.value.code


def test_a_seat_joins_once(match, player):
    assert refusal(match, "bo", "join", role=player) == "already_seated"


def test_there_is_one_narrator(match, narrator):
    assert refusal(match, "di", "join", role=narrator) == "role_taken"
    assert refusal(match, "bo", "take_role", role=narrator) == "role_taken"


def test_twelve_may_play_besides_the_narrator_and_join_a_game_in_progress(match, narrator, player):
    for number in range(9):
        match.play(f"late{number}", Join(role=player))
    assert refusal(match, "thirteenth", "join", role=player) == "full"
    assert refusal(match, "nora", "take_role", role=player) == "full"
    match.play("nora", {"type": "leave"})
    assert refusal(match, "thirteenth", "join", role=player) == "full"
    match.play("thirteenth", Join(role=narrator))
    assert len(match.view(None).roles) == 13


def test_a_stranger_cannot_move_and_sees_what_a_spectator_sees(match):
    assert refusal(match, "zed", "leave") == "not_seated"
    assert match.offers("zed") == []
    assert replace(match.view("zed"), seat=None) == match.view(None)


def test_the_narrator_and_spectators_hold_no_cards(match):
    assert match.view("nora").hand == match.view(None).hand == ()


def test_only_the_narrator_ends_the_game(match):
    assert refusal(match, "ann", "end") == "wrong_role"


@pytest.mark.parametrize("achieved", [False, True])
def test_ending_leaves_the_cards_as_they_are_and_names_no_winner(match, achieved):
    hands = [view.hand for view in views(match)]
    match.play("nora", {"type": "end", "achieved": achieved})
    assert [view.hand for view in views(match)] == hands
    seen = match.view(None).model_dump(mode="json")
    assert (seen["status"], seen["achieved"], seen["waiting_on"]) == ("over", achieved, [])
    assert seen.get("winner") is None


def test_after_the_end_every_move_is_refused(match, player):
    offered = [(seat, offer.move) for seat in SEATS for offer in match.offers(seat)]
    match.play("nora", {"type": "end"})
    for seat, move in [*offered, ("di", Join(role=player))]:
        assert refusal(match, seat, **move.model_dump(exclude={"prompt"})) == "over"
        assert match.offers(seat) == []


def test_whoever_leaves_gives_up_their_cards_and_may_come_back(match, player):
    match.play("bo", {"type": "leave"})
    assert match.view("bo").hand == ()
    assert "bo" not in (*match.view(None).roles, *match.view(None).waiting_on)
    match.play("bo", Join(role=player))
    assert list(match.view(None).roles) == ["nora", "ann", "cy", "bo"]


def test_a_player_who_takes_the_vacant_narrators_role_leaves_as_a_player(match, narrator):
    match.play("nora", {"type": "leave"})
    match.play("bo", {"type": "take_role", "role": narrator})
    assert (match.view("bo").role, match.view("bo").hand) == (narrator, ())


def test_handing_over_swaps_two_roles(match, narrator, player):
    match.play("nora", {"type": "hand_over", "to": "bo"})
    assert (match.view("bo").role, match.view("nora").role) == (narrator, player)
    assert match.view("bo").hand == ()


@pytest.mark.parametrize("heir", ["nora", "zed", ""])
def test_a_role_is_handed_only_to_another_seat_at_the_table(match, heir):
    assert refusal(match, "nora", "hand_over", to=heir) == "wrong_seat"


def test_a_move_with_an_old_prompt_is_stale(match):
    assert refusal(match, "nora", "end", prompt="yesterday") == "stale"


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({}, "“type” is missing"),
        ({"type": "cheat"}, "“cheat” is not a known type"),
        ({"type": "join"}, "“role” is missing"),
        ({"type": "join", "role": "dragon"}, "no such role"),
        ({"type": "end", "achieved": "yes"}, "“achieved”"),
        ({"type": "end", "winner": "me"}, "“winner” does not belong here"),
        ({"type": "hand_over", "to": 3}, "“to”"),
        ("end", "not right"),
        (None, "not right"),
    ],
)
def test_a_malformed_move_is_a_value_error_that_names_the_cause(match, move, cause):
    before = views(match)
    with pytest.raises(ValueError, match=cause):
        match.play("nora", move)
    assert views(match) == before


def test_a_malformed_house_rule_is_a_value_error(game):
    with pytest.raises(ValueError, match="“cheating” does not belong here"):
        Match(game.id, {"cheating": True})
    for name in game.options.model_fields:
        for value in ("2", -1, 1000, 2.5):
            with pytest.raises(ValueError, match=name):
                Match(game.id, {name: value})


def test_an_unknown_game_is_a_value_error_that_lists_the_games():
    with pytest.raises(ValueError, match=", ".join(GAMES)):
        Match("chess")


def test_a_move_returns_its_events(game, narrator):
    [joined] = Match(game.id).play("nora", {"type": "join", "role": narrator})
    assert (joined.type, joined.seat, joined.role) == ("joined", "nora", narrator)


def test_changing_a_view_does_not_change_the_game(match):
    match.view("ann").roles.clear()
    assert tuple(match.view("ann").roles) == SEATS


def test_a_match_says_what_it_is(game, match):
    assert repr(match) == f"<Match of {game.title}: 4 seated, playing>"
