"""Searching the story."""

import re

import pytest

from facedown.tables.story.matching import folded, marked, terms_of
from tests.support.api import Table, accepted


def holds(text, query):
    return all(term in folded(text) for term in terms_of(query))


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("The Café ÉLAN", "  elan CAFE "),
        ("the cafe", "cafe\u0301"),
        ("Die Straße", "STRASSE"),
        ("Søren’s œuvre in İzmir", "soren's oeuvre izmir"),
        ("黒いドラゴンが来た", "どらごん\u3000来"),
        ("ﾄﾞﾗｺﾞﾝ", "ドラゴン"),
        ("ＡＢＣ１２", "abc12"),
        ("مُحَمَّد", "محمد"),
        ("an old mill", "“old mill”"),
        ("100% of a_b (c", "% _ ("),
    ],
)
def test_case_accents_width_and_kana_make_no_difference(text, query):
    assert holds(text, query)


@pytest.mark.parametrize(
    ("text", "query"),
    [("かぎ", "かき"), ("バス", "パス"), ("한", "하"), ("mill, old", '"old mill"'), ("ab", "a.")],
)
def test_another_word_is_not_found(text, query):
    assert not holds(text, query)


@pytest.mark.parametrize(
    ("text", "query", "shown"),
    [
        ("Maß für CAFÉ, cafe\u0301!", "cafe", "Maß für [CAFÉ], [cafe\u0301]!"),
        ("黒いﾄﾞﾗｺﾞﾝだ", "どらごん", "黒い[ﾄﾞﾗｺﾞﾝ]だ"),
        ("Fuß…", "s", "Fu[ß]…"),
        ("Old mill", "mill old", "[Old] [mill]"),
    ],
)
def test_a_match_is_marked_where_it_was_typed(text, query, shown):
    pieces = marked(text, terms_of(query))
    assert "".join(f"[{piece}]" if match else piece for piece, match in pieces) == shown


def search(person, query, **more):
    return accepted(person.call("GET", "/log", params={"q": query, **more}))


def texts(person, query):
    return [entry["text"] for entry in search(person, query)["entries"]]


def test_a_search_follows_corrections_removals_and_new_names(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    ann.say("The lighthouse is dark.")
    (line,) = search(bo, "DARK lighthouse")["entries"]
    ann.move("correct_line", entry=line["id"], text="The tower is dark.")
    assert (texts(bo, "lighthouse"), texts(bo, "tower")) == ([], ["The tower is dark."])
    ann.move("remove_line", entry=line["id"])
    assert texts(bo, "tower") == []
    bo.move("rename", name="Bodil")
    (joined,) = search(ann, "bodil joins")["entries"]
    assert joined["told"] == ["Bodil joins as a player."]


def test_a_card_move_is_found_by_the_referees_very_words(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    bo.move("describe", name="Mara")
    bo.move("place", card=accepted(bo.call("GET", ""))["view"]["hand"][0], stat="charm")
    ann.move("call_resist", players=[bo.seat], text="The roof falls.")
    bo.move("resist", stat="agility")
    for entry in accepted(ann.call("GET", "/log"))["entries"][-3:]:
        assert "Mara (Bo)" in entry["told"][0]
        for words in filter(None, [entry["text"], *entry["told"]]):
            assert entry in search(ann, f'"{words}"')["entries"]


def test_a_search_is_paged_by_what_its_reader_may_read(server):
    table = Table(server, "stack", "Bo", "Cy")
    ann, bo, cy = table.people
    ann.move("say", text="key 0", to=[bo.seat])
    for number in (1, 2, 3):
        ann.say(f"key {number}")
    assert texts(bo, "key") == ["key 0", "key 1", "key 2", "key 3"]
    latest = search(cy, "key", limit=2)
    assert [entry["text"] for entry in latest["entries"]] == ["key 2", "key 3"]
    rest = search(cy, "key", limit=1, before=latest["earlier"])
    assert ([entry["text"] for entry in rest["entries"]], rest["earlier"]) == (["key 1"], None)
    assert search(cy, "  ") == accepted(cy.call("GET", "/log"))


def test_the_page_marks_matches_and_leads_to_each_ones_place(server):
    table = Table(server)
    line = table.host.say("The *Café* & <amp> https://a.example/cafe")
    for number in range(85):
        table.host.say(f"Then {number}.")
    page = table.host.page("/search", params={"q": "cafe amp"}).text
    assert "<em><mark>Café</mark></em> &amp; &lt;<mark>amp</mark>&gt;" in page
    assert 'href="https://a.example/cafe"' in page
    assert f"/story?at={line}#e{line}" in page
    place = table.host.page("/story", params={"at": line}).text
    assert f'id="e{line}"' in place
    later = re.search(r'/story\?at=(\d+)#e\d+">Later', place)[1]
    assert all(text in table.host.page(f"/story?at={later}").text for text in ("79.", "84."))
    assert "Nothing in the story" in table.host.page("/search", params={"q": "zebra"}).text
    refused = table.host.call("GET", "/log", params={"q": "a" * 201})
    assert refused.status_code == 422
    assert "200" in refused.json()["message"]
