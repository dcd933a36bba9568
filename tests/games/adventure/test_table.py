"""Adventure at a real table: what its story keeps, and what its pages say."""

import html

import pytest

from tests.support.api import Table, http


@pytest.fixture
def table(server):
    table = Table(server, "adventure", "Bo", "Cy")
    table.people[1].move("begin", origin="Leeds", destination="Petra")
    return table


def standing(table):
    return [entry["text"] for entry in table.story() if entry["text"] and not entry["undone"]]


def test_only_the_latest_way_of_putting_it_stands_until_that_is_undone(table):
    mc, bo, _cy = table.people
    bo.move("propose", text="I take a bus.")
    bo.say("Wait.")
    with mc.live() as live:
        live.reach(table.version)
        bo.move("propose", text="I take a train.")
        assert [entry["text"] for entry in live.next()["log"]] == ["", "I take a train."]
        assert standing(table) == ["Wait.", "I take a train."]
        for path in ("", "/story.md", "/story.html"):
            assert "I take a bus" not in mc.page(path).text
        mc.move("undo")
        assert "I take a bus." in [entry["text"] for entry in live.next()["log"]]
    assert standing(table) == ["I take a bus.", "Wait."]
    bo.move("propose", text="I walk.")
    bo.move("propose", text="I run.")
    assert standing(table) == ["Wait.", "I run."]


def test_a_proposal_after_a_card_replaces_nothing(table):
    mc, bo, cy = table.people
    bo.move("propose", text="I take a bus.")
    if mc.move("draw")["view"]["phase"] == "failure":
        mc.move("describe")
        bo.move("propose", text="Geese.")
    else:
        cy.move("propose", text="Geese.")
    assert standing(table) == ["I take a bus.", "Geese."]


def test_a_blank_attempt_adds_no_line_to_the_story(table):
    before = table.story()
    assert table.people[1].post(move="type=propose", text=" ").status_code == 303
    assert (table.story(), table.host.view["waiting_on"]) == (before, [table.host.seat])


def test_no_chip_says_whose_turn_it_is_after_the_end(table):
    assert "Force · next" in table.host.page().text
    table.host.move("end")
    assert "Force ·" not in table.host.page().text


def test_the_credits_name_once_someone_who_left_and_came_back(table):
    mc, _bo, cy = table.people
    for _ in range(2):
        while mc.move("draw")["view"]["phase"] != "failure":
            pass
        cy.move("describe")
        cy.move("leave")
        cy = table.join("Cy")
    mc.move("end")
    credits = mc.page("/story.md").text.partition("The Forces Against")[2]
    assert credits.count("Cy") == 1
    assert "told of 2 failures" in credits


@pytest.mark.parametrize(
    ("query", "said", "unsaid"),
    [
        ("", "18 legs come nearest to an even chance with 52 cards", "lowest"),
        ("?pack=12", "the lowest 3 of each suit", "52 cards"),
        ("?legs=9", "wins by making 9 legs", "the MC says that it is the final one"),
        ("?legs=9", "wins by making 9 legs", "The MC calls an attempt final"),
    ],
)
def test_the_rules_page_follows_the_house_rules(server, query, said, unsaid):
    page = html.unescape(http().get(f"{server.url}/rules/adventure{query}").text)
    assert said in page
    assert unsaid not in page


def test_a_journey_whose_places_are_removed_has_those_of_one_left_blank(table):
    table.host.move("remove_line", entry=table.story()[-1]["id"])
    assert table.host.view["title"] == "Home to the far side of the world"
    story = table.host.page("/story.md").text
    assert "from home for the far side of the world" in story
    assert "Leeds" not in story
