"""The premise, characters, proposals, the story as it is told, and the credits."""

import pytest

from facedown.engine.errors import Malformed
from facedown.engine.words import plainly
from facedown.games.stack import STACK
from tests.games.stack.table import Table

NAMES = {"ann": "Ann", "bo": "Bo"}


@pytest.fixture
def table():
    return Table(ann="6H AS", bo="9D 2C")


def story(events):
    return [plainly(told.words, NAMES) for told in map(STACK.tell, events) if told]


def test_anyone_sets_the_premise_and_a_blank_field_changes_nothing(table):
    table.play("ann", "set_premise", genre="Western", objective="Catch the train")
    assert table.match.view(None).title == "Western"
    events = table.play("gm", "set_premise", title="High Noon", genre=" ", objective=None)
    assert story(events) == ["Title: High Noon."]
    assert table.match.view(None).title == "High Noon"
    assert table.see("premise.objective") == "Catch the train"


@pytest.mark.parametrize("title", ["Noon!", "Noon…", "真昼。", "真昼！", "真昼？"])
def test_what_already_ends_a_sentence_gets_no_full_stop(table, title):
    assert story(table.play("gm", "set_premise", title=title)) == [f"Title: {title}"]


def test_a_character_can_be_described_a_little_at_a_time(table):
    table.play("ann", "describe", name="Doc")
    table.play("ann", "describe", name="", occupation="Dentist")
    character = table.match.view(None).players["ann"].character
    assert (character.name, character.occupation) == ("Doc", "Dentist")
    table.refuse("gm", "describe", name="Fate")


def test_clear_empties_only_what_it_names_and_the_move_leaves_blank(table):
    table.play("ann", "describe", name="Doc", occupation="Dentist", appearance="A hat")
    table.play("ann", "describe", occupation="Vet", clear=["name", "occupation"])
    character = table.match.view(None).players["ann"].character
    assert (character.name, character.occupation, character.appearance) == ("", "Vet", "A hat")
    table.play("gm", "set_premise", title="Noon", genre="Western", objective="Win")
    table.play("gm", "set_premise", title=" ", clear=["title", "objective"])
    assert (table.see("title"), table.see("premise.objective")) == ("Western", "")


def test_an_offer_that_is_sent_back_as_it_stands_clears_nothing(table):
    table.play("ann", "describe", name="Doc")
    table.play("ann", **table.offers("ann", "describe")[0].move.model_dump())
    assert table.see("players.ann.character.name") == "Doc"


def test_initiative_says_who_tied_and_what_to_do_about_one_side(table):
    events = table.play("gm", "initiative", "9C 2D 9H KH 3S", sides=["Us", "Wolves", "Them"])
    assert story(events)[0].startswith("Us and Them tie, and draw again. Initiative: Us (9 of")
    assert "tie" not in story(table.play("gm", "initiative", "8C 4D", sides=["Us", "Them"]))[0]
    with pytest.raises(Malformed, match="“sides” has too few") as complaint:
        table.play("gm", "initiative", sides=["Us"])
    assert plainly(complaint.value.advice) == "Name at least two sides, to see which goes first."


def test_a_character_is_introduced_in_whole_sentences(table):
    events = table.play("ann", "describe", name="Doc", occupation="dentist", appearance="a hat")
    assert story(events) == ["Ann’s character: Doc, dentist. Appearance: a hat."]


def test_the_gm_turns_a_proposal_into_a_contest(table):
    table.play("ann", "propose", text="I jump.", stat="agility")
    assert table.see("waiting_on") == []
    table.play("gm", "call_action", player="ann", stat="charm")
    assert table.see("contests")[0]["text"] == "I jump."
    assert table.see("players.ann.proposal") is None


@pytest.mark.parametrize("who", ["gm", "ann"])
def test_a_proposal_is_set_aside_by_its_maker_or_the_gm(table, who):
    table.play("ann", "propose")
    table.refuse("bo", "dismiss", player="ann")
    table.play(who, "dismiss", player="ann")
    table.refuse(who, "dismiss", player="ann")


def test_a_prompt_outlasts_other_contests_but_not_its_own_answer(table):
    (_, call_bo) = table.offers("gm", "call_action")
    table.play("gm", "call_resist", players=["ann"])
    resist = table.offers("ann", "resist")[0]
    table.match.play("gm", call_bo.move)
    table.play("ann", "resist", "2D", stat="strength", prompt=resist.move.prompt)
    table.play("gm", "call_resist", players=["ann"])
    table.play("gm", "withdraw", player="bo")
    assert table.refuse("ann", **resist.move.model_dump()).code == "stale"
    assert table.refuse("gm", **call_bo.move.model_dump()).code == "stale"


def test_the_story_says_why_a_contest_came_out_so(table):
    events = table.resist("ann", "charm", "AC 2D 3D")
    events += table.play("bo", "help", "KH", player="ann", stat="strength")
    assert story(events) == [
        "Ann reveals the ace of spades: Charm 14 this once, and 1 from now on. "
        "The GM draws the ace of clubs.",
        "A tie! Ann draws the 2 of diamonds, and the GM the 3 of diamonds.",
        "Ann is about to lose. Will anyone help?",
        "Bo helps Ann with Strength, adding the 9 of diamonds.",
        "Ann wins, 23 to 14.",
        "Bo’s Strength turns face down. That is the price of helping.",
    ]


def test_the_credits_say_who_was_revealed_as_what_and_who_gave_what():
    table, events = Table(), []
    for seat, cards in (("ann", "6H 7S"), ("bo", "9D 2C")):
        events += table.play(seat, "join", cards, role="player")
        events += table.play(seat, "place", card=cards[:2], stat="strength")
    events += table.play("ann", "describe", name="Doc")
    events += table.resist("ann", "charm", "JC")
    events += table.play("bo", "help", "KH", player="ann", stat="strength")
    credits = {
        plainly(credit.heading, NAMES): [plainly(line, NAMES) for line in credit.lines]
        for credit in STACK.credits(events)
    }
    assert credits == {
        "Ann as Doc": ["Revealed as Strength 6 and Charm 7.", "Won 1, lost 0."],
        "Bo": ["Revealed as Strength 9."],
        "Who gave what for whom": ["Bo gave their Strength for Ann."],
    }


def test_the_credits_list_a_returning_player_once_and_nothing_that_was_cleared():
    table = Table()
    events = table.play("ann", "join", "6H 7S", role="player")
    events += table.play("ann", "place", card="6H", stat="strength")
    events += table.play("ann", "describe", name="Doc", occupation="Dentist")
    events += table.play("ann", "set_premise", objective="Win")
    events += table.play("ann", "describe", clear=["name", "occupation"])
    events += table.play("ann", "set_premise", clear=["objective"])
    table.wear_down("ann")
    events += table.play("gm", "deal_in", "9D 2C", player="ann")
    events += table.play("ann", "place", card="9D", stat="charm")
    events += table.play("ann", "describe", name="Kit")
    (credit,) = STACK.credits(events)
    assert [plainly(words, NAMES) for words in (credit.heading, *credit.lines)] == [
        "Ann",
        "Revealed as Strength 6.",
        "Came back as Kit.",
        "Revealed as Charm 9.",
    ]


def test_the_credits_leave_out_a_player_who_left_before_any_contest():
    table, events = Table(), []
    for seat, cards in (("ann", "6H 7S"), ("bo", "9D 2C")):
        events += table.play(seat, "join", cards, role="player")
        events += table.play(seat, "place", card=cards[:2], stat="strength")
    events += table.play("bo", "leave")
    events += table.resist("ann", "charm", "2D 3C")
    events += table.play("ann", "leave")
    assert [plainly(credit.heading, NAMES) for credit in STACK.credits(events)] == ["Ann"]
