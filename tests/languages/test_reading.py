"""Each person reads the table in their own language, and programs read it in English."""

import json
import re
import shutil
from datetime import date
from pathlib import Path

import pytest

from facedown import languages
from facedown.engine.cards import Card
from facedown.engine.words import _, amount, listed, ngettext, plainly, sentences
from facedown.web.render.wording import Wording
from tests.support import made_up
from tests.support.api import Inside, Table, http


def language_of(page):
    return re.search(r'<html lang="([\w-]+)"', page.text)[1]


def said(code, message):
    return plainly(message, None, languages.find(code))


def asking(code):
    return {"Accept-Language": code}


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("es-MX", "es"),
        ("FR-ca,fr;q=0.9,en;q=0.8", "fr"),
        ("en;q=0.5, ja", "ja"),
        ("pt-BR,pt;q=0.9,de;q=0.8,en;q=0.7", "de"),
        ("en-US,de;q=0.9", "en"),
        ("de;q=0, *", "en"),
        ("../es, ;q=, de;q=x", "en"),
        ("", "en"),
    ],
)
def test_the_browser_chooses_the_language(server, header, code):
    assert language_of(http().get(server.url, headers=asking(header))) == code


@pytest.mark.parametrize(
    ("referer", "back"),
    [
        ("http://a.test/t/AAA?watch", "/t/AAA?watch"),
        ("http://a.test//elsewhere.test/x", "/elsewhere.test/x"),
        ("http://[", "/"),
        ("", "/"),
    ],
)
def test_a_choice_overrules_the_browser_and_leads_back(server, referer, back):
    headers = {"Origin": server.url, "Referer": referer}
    chosen = http().post(f"{server.url}/language", data={"language": "ja"}, headers=headers)
    assert (chosen.status_code, chosen.headers["location"]) == (303, back)
    assert "Max-Age" in chosen.headers["set-cookie"]
    cookie = {"Cookie": chosen.headers["set-cookie"].partition(";")[0]}
    assert language_of(http().get(server.url, headers=asking("de") | cookie)) == "ja"


def test_an_unknown_language_is_refused_with_those_that_there_are(server):
    refused = http().post(f"{server.url}/language", data={"language": "tlh"})
    assert refused.status_code == 422
    assert "Español" in refused.text


def test_one_move_reaches_each_page_in_its_own_language_and_what_was_typed_as_typed(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    table.headers = asking("fr")
    with ann.live_page() as french, ann.live() as program:
        table.headers = asking("ja")
        with bo.live_page() as japanese:
            ann.say("The game goes on.")
            version = ann.move("lock", on=True)["version"]
            for live in (french, japanese, program):
                live.reach(version)
            japanese.send({"type": "move", "id": "no", "move": [["move", "type=lock"]]})
            assert not japanese.answer("no")["message"].isascii()
    locked = _("The host locks the table.")
    for code, live in {"fr": french, "ja": japanese, "en": program}.items():
        heard = str([json.loads(text) for text in live.heard])
        assert [each for each in ("fr", "ja", "en") if said(each, locked) in heard] == [code]
        assert "The game goes on." in heard
    assert said("ja", locked) in bo.page().text
    assert bo.send("lock").json()["message"].isascii()
    assert "The host locks the table." in bo.call("GET", "/log").text


def test_a_story_from_the_first_release_is_told_in_any_language(tmp_path):
    sample = Path(__file__).parents[1] / "samples" / "v1"
    shutil.copy(sample / "facedown.sqlite", tmp_path)
    codes = set(re.findall(r'"(\w{3}-\w{3}-\w{3})"', (sample / "expected.json").read_text("utf-8")))
    with Inside(tmp_path) as server:
        pages = [http().get(f"{server.url}/t/{c}/story", headers=asking("ja")) for c in codes]
    told = [line for p in pages for line in re.findall(r'class="told.*?</(?:span|p)>', p.text)]
    assert len(told) > 20
    assert [line for line in told if line.isascii()] == []


def test_lists_numbers_dates_plurals_and_cards_are_each_languages_own():
    german, french, japanese = map(languages.find, ("de", "fr", "ja"))
    assert said("es", listed("ABC")) == "A, B y C"
    assert said("de", listed("ABC", "or")) == "A, B oder C"
    assert said("ja", sentences("あ。", "い。")) == "あ。い。"
    assert [said(code, amount(12345.5, "#,##0.0")) for code in ("en", "de")] == [
        "12,345.5",
        "12.345,5",
    ]
    assert japanese.day(date(2027, 3, 1)) == "2027年3月1日"
    assert languages.find("en").day(date(2027, 3, 1)) == "1 March 2027"
    days = [said("fr", ngettext("{n} day ago", "{n} days ago", n)) for n in (0, 2)]
    assert [line[-1] for line in days] == ["r", "s"]
    faces = [
        Wording(each).card(Card.of(code)) for each in (german, french) for code in ("JS", "KS")
    ]
    assert [re.search("<b>(.)</b>", face)[1] for face in faces] == ["B", "K", "V", "R"]


def test_translated_text_is_escaped_like_any_other(tmp_path):
    hostile = "\"'><img src=x>"
    with made_up.spoken(tmp_path, lambda english: hostile + english), Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        table.headers = asking(made_up.CODE)
        pages = [person.page(path).text for person in table.people for path in ("", "/story.html")]
        pages.append(http().get(server.url, headers=table.headers).text)
    for page in pages:
        assert "&gt;&lt;img src=x&gt;" in page
        assert "<img src=x" not in page


def test_rules_and_odds_name_ranks_as_the_readers_cards_do(server):
    rules = http().get(f"{server.url}/rules/destiny", headers=asking("fr")).text
    odds = http().get(f"{server.url}/odds/stack", headers=asking("fr")).text
    assert ">R, D, V<" in rules
    assert ">V<" in odds
    assert ">J<" not in odds
