import pytest

from facedown import Match, Refused
from facedown.engine import referee
from facedown.engine.words import ENGLISH, plainly, spelt
from facedown.games.destiny import DESTINY
from tests.support.destiny import ANNS_HAND, Destiny

BOS_HAND = "2S 3S 4S 2C 3C 2D 5H 4H"
NAMES = {"ann": "Ann", "bo": "Bo", "st": "Sam"}


def test_a_player_is_awaited_until_they_create_a_character_which_they_do_once():
    table = Destiny()
    table.play("bo", "join", role="player")
    assert (table.see("waiting_on"), list(table.see("players"))) == (["bo"], ["ann"])
    table.refuse("bo", "propose")
    table.refuse("ann", "create", strong="mental", weak="social")
    table.refuse("st", "create", strong="mental", weak="social")


def test_details_can_be_filled_in_later_and_a_blank_changes_nothing():
    table = Destiny()
    table.seat("bo", BOS_HAND, name=" Mira  Vane ", age=34, competencies=["", "Thief", " "])
    table.play("bo", "describe", name="", age=None, history="Owes money.", competencies=["", ""])
    assert table.see("players.bo.character") == {
        "name": "Mira Vane",
        "age": "34",
        "history": "Owes money.",
        "competencies": ["Thief"],
    }


@pytest.mark.parametrize("detail", ["name", "age", "history", "competencies"])
def test_a_detail_that_is_cleared_is_emptied_and_the_rest_stay(detail):
    table = Destiny()
    details = {"name": "Mira", "age": "34", "history": "Owes money.", "competencies": ["Thief"]}
    table.play("ann", "describe", **details)
    table.play("ann", "describe", clear=[detail])
    assert table.see("players.ann.character") == {**details, detail: details[detail][:0]}
    table.play("ann", "describe", clear=[detail], **{detail: details[detail]})
    assert table.see("players.ann.character") == details


@pytest.mark.parametrize(
    ("given", "title"), [({}, ""), ({"title": " "}, ""), ({"title": None}, "")]
)
def test_setting_no_title_clears_it_as_in_the_first_release(given, title):
    table = Destiny()
    table.play("st", "set_title", title="Dusk")
    table.play("st", "set_title", **given)
    assert table.see("title") == title


def test_a_player_who_comes_back_to_their_seat_stars_once():
    table = Destiny()
    events = table.seat("bo", BOS_HAND, name="Mira") + table.play("bo", "leave")
    events += table.seat("bo", "6S 7S 8S 5C 6C 3D 6H 7H", name="Odile")
    [starring] = DESTINY.credits(events)
    assert [plainly(line, NAMES) for line in starring.lines] == ["Bo as Odile"]


def test_a_character_has_three_competencies_at_most():
    with pytest.raises(ValueError, match="competencies"):
        Destiny().play("ann", "describe", competencies=["a", "b", "c", "d"])


@pytest.mark.parametrize(
    "options", [{"starting_bennies": 6}, {"starting_bennies": -1}, {"jokers": "no"}, {"decks": 2}]
)
def test_house_rules_have_limits(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        Match("destiny", options)


def test_only_the_storyteller_gives_the_story_a_title():
    table = Destiny()
    table.refuse("ann", "set_title", title="Mine")
    table.play("st", "set_title", title="The Long Night")
    assert table.see("title") == "The Long Night"


def test_a_leavers_challenge_is_dropped_and_their_cards_are_discarded_unseen():
    table = Destiny()
    table.challenge()
    piles = table.see("piles")
    events = table.play("ann", "leave")
    assert (table.see("players"), table.see("waiting_on"), table.see("piles")) == ({}, [], piles)
    assert not any(table.see("discards").values())
    assert not {word for e in events for word in spelt(referee.tell(DESTINY, e).words, ENGLISH)} & {
        *ANNS_HAND.split()
    }


def test_a_leavers_cards_come_back_when_their_pile_runs_out():
    table = Destiny()
    for spades, rest in [
        ("2S 3S 4S", "2C 3C 2D 4H 5H"),
        ("6S 7S 8S", "5C 6C 3D 6H 7H"),
        ("10S JS QS", "7C 8C 4D 8H 9H"),
        ("AS XS KS", "9C JC 5D 10H JH"),
    ]:
        table.play("ann", "leave")
        table.seat("ann", f"{spades} {rest}")
    assert "KS" in table.see("hand", "ann")
    assert table.see("piles.physical") == 11


def test_a_challenge_can_be_answered_while_there_is_no_storyteller():
    table = Destiny()
    table.challenge()
    table.play("st", "leave")
    table.play("ann", "play", card="KS")
    assert table.see("players.ann.last_outcome") == "yes_and"


def test_a_player_who_becomes_the_storyteller_leaves_as_a_player_first():
    table = Destiny()
    table.seat("bo", BOS_HAND)
    table.challenge()
    table.challenge(player="bo")
    table.play("st", "hand_over", to="ann")
    assert table.see("hand", "ann") == []
    assert sorted(table.see("waiting_on")) == ["bo", "st"]
    table.play("ann", "withdraw", player="bo")


def test_a_stale_tab_cannot_create_a_later_character():
    table = Destiny()
    table.play("bo", "join", role="player")
    stale = table.offered("bo", "create")[0].move
    table.play("bo", "create", BOS_HAND, strong="physical", weak="social")
    table.play("bo", "leave")
    table.play("bo", "join", role="player")
    with pytest.raises(Refused, match="moved on"):
        table.match.play("bo", stale)


def test_the_story_says_why_and_names_no_hidden_card():
    table = Destiny(starting_bennies=1)
    events = table.seat("bo", BOS_HAND, name="Mira", competencies=["Thief", "Cook"])
    events += table.challenge(text="The wall is sheer.")
    events += table.play("ann", "swap", "JC", card="4C")
    events += table.play("ann", "invoke", player="ann", source="Rope")
    events += table.play("ann", "play", card="5S")
    assert [plainly(DESTINY.tell(event).words, NAMES) for event in events] == [
        "Bo as Mira (Thief and Cook) is strong in physical matters and weak in social ones.",
        "Bo draws 8 cards.",
        "Ann faces a hard physical challenge.",
        "Ann spends a bennie to swap the 4 of clubs.",
        "Ann calls on “Rope”, which makes it typical.",
        "Ann plays the 5 of spades, too low for a typical challenge: No, but…",
    ]


def test_the_credits_are_made_from_what_everyone_saw():
    table = Destiny()
    events = table.seat("bo", BOS_HAND, name="Mira")
    for card in ("KS", "4C"):
        events += table.challenge() + table.play("ann", "play", card=card)
    events += table.play("st", "damage", player="ann", suit="mental")
    rolled = {
        plainly(credit.heading): [plainly(line, NAMES) for line in credit.lines]
        for credit in DESTINY.credits(events)
    }
    assert rolled == {
        "Starring": ["Bo as Mira"],
        "Finest hours": ["Ann won a hard physical challenge with the king of spades"],
        "Glorious disasters": ["Ann met a hard physical challenge with the 4 of clubs"],
        "Battle scars": ["Ann took 1 point of damage"],
    }


def test_a_player_who_leaves_before_any_challenge_does_not_star():
    table = Destiny()
    events = table.seat("bo", BOS_HAND, name="Mira")
    assert DESTINY.credits(events)
    assert DESTINY.credits(events + table.play("bo", "leave")) == []
