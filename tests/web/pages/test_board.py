"""The board by the API, and on pages with no script."""

import re

import pytest
from markupsafe import Markup

from facedown.tables.log.chapters.board_view import BoardView
from facedown.web.render.mentions import linked, mentions
from tests.support.api import Table


def pin(person, name, kind="person", **fields):
    return person.move("pin", kind=kind, name=name, **fields)["board"][-1]["pin"]


def test_programs_get_the_board_when_they_look_and_again_only_when_it_changes(server):
    ann, bo = Table(server, "stack", "Bo").people
    with bo.live() as live:
        assert live.next()["board"] == []
        id = pin(ann, "Dawn", "clock", size=6)
        dawn = {"pin": id, "kind": "clock", "name": "Dawn", "note": "", "size": 6, "ticks": 0}
        dawn |= {"settled": False, "secret": False}
        assert live.next()["board"] == bo.look()["board"] == [dawn]
        assert "board" not in bo.move("say", text="Hurry.") | live.next()
        pin(ann, "The traitor", secret=True)
        assert "board" not in live.next()
        assert len(ann.move("hand_over", to=bo.seat)["board"]) == 1
        assert len(live.next()["board"]) == 2


def test_a_secret_name_is_a_link_for_the_narrator_alone_until_it_is_revealed(server):
    ann, bo = Table(server, "stack", "Bo").people
    id = pin(ann, "Odile", note="She sold the route.", secret=True)
    # The narrator listens first, so that what is drawn for them is there to be wrongly reused.
    with ann.live_page() as anns, bo.live_page() as bos:
        anns.next(), bos.next()
        line = ann.say("Odile waves.")
        anns.drain(), bos.drain()
        assert f"/board/{id}" in "".join(anns.heard[1:])
        assert "Odile waves" in "".join(bos.heard)
        assert id not in "".join(bos.heard) + ann.page("/screen").text
        assert bo.page(f"/board/{id}").status_code == bo.page("/board/nothing").status_code
        ann.move("change_pin", pin=id, secret=False)
        retold, news = bos.next()["entries"]
        assert "reveals" in news
        assert f'"e{line}"' in retold
    assert "She sold the route." in bo.page(re.search(r"/board/\w+", retold)[0]).text
    assert "She sold the route." in ann.page("/screen").text


def test_a_refused_form_keeps_its_words_and_its_secrecy_and_says_nothing_aloud(server):
    ann = Table(server, "stack").host
    form = {"move": "type=pin&kind=place", "name": "The vault", "secret": "true"}
    page = ann.post("/board", **form, note="y" * 4001).text
    assert "is too long" in page
    assert 'value="The vault"' in page
    assert "y" * 4001 in page
    assert re.search(r'name="secret"[^>]* checked', page)
    for _ in range(2):
        assert ann.post("/board", **form, **{"form.stamp": "once"}).status_code == 303
    (vault,) = ann.look()["board"]
    assert (vault["kind"], vault["secret"]) == ("place", True)
    ann.move("unpin", pin=vault["pin"])
    edit = {
        "move": f"type=change_pin&pin={vault['pin']}",
        "name": "Vault",
        "note": "Long in the making",
    }
    assert "Long in the making" in ann.post(f"/board/{vault['pin']}", **edit).text


def test_a_pin_starts_from_a_line_that_one_may_read_or_from_ones_own_idea(server):
    ann, bo, cy = Table(server, "stack", "Bo", "Cy").people
    whisper = ann.move("say", text="The vault is empty.", to=[bo.seat])["version"]
    assert "Everyone will see" in bo.page(f"/board/new?line={whisper}").text
    assert "vault" not in cy.page(f"/board/new?line={whisper}").text + cy.page("/board").text
    ann.move("ask_idea", kind="opening")
    for page in (ann.page(f"/board/new?line={whisper}"), ann.page("/board/new?idea=true")):
        assert re.search(r'name="note"[^>]*>[^<]{10}.*name="secret"[^>]* checked', page.text, re.S)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("ODILE and Odile", "[ODILE] and Odile"),
        ("İİ odile", "İİ [odile]"),
        ("A crocodile, Odiles", "A crocodile, Odiles"),
        ("Odile's boat, then Odile", "[Odile&#39;s boat], then [Odile]"),
        ("それは東京です", "それは[東京]です"),
        ("<b>&amp; R&D", "&lt;b&gt;&amp;amp; [R&amp;D]"),
        (
            Markup('<a href="/Odile">Odile</a> <em>Odile</em>'),
            '<a href="/Odile">Odile</a> <em>[Odile]</em>',
        ),
    ],
)
def test_a_name_is_linked_once_as_a_whole_word_and_text_stays_text(text, shown):
    names = ("odile", "odile's boat", "東京", "r&d", "em", "lt")
    found = mentions(text, BoardView(names={(name, "id"): 0 for name in names}), "", "")
    assert re.sub(r'<a class="mention"[^>]*>(.*?)</a>', r"[\1]", str(linked(text, found))) == shown


@pytest.mark.slow
def test_two_hundred_long_pins_add_little_to_a_tables_first_page(server):
    table = Table(server, "stack", "Bo")
    bare = len(table.host.page().content)
    for number in range(200):
        kind = ("person", "clock")[number % 2]
        pin(table.people[number % 2], f"Number {number}", kind, note="A long note. " * 100)
    assert len(table.host.page().content) - bare < 5000


def test_a_search_finds_the_pins_that_the_reader_may_see(server):
    ann, bo = Table(server, "stack", "Bo").people
    public = pin(ann, "Odile", note="She knows the Route.")
    secret = pin(ann, "The false route", secret=True)
    pin(ann, "The docks")

    def found(person, query):
        return re.findall(r'/board/(\w+)"', person.page(f"/search?q={query}").text)

    assert found(ann, "route") == [public, secret]
    assert found(bo, "route") == found(bo, "odile+route") == [public]
    assert found(ann, "") == []
    assert "Nothing in the story" in bo.page("/search?q=false").text
    assert "Nothing in the story" not in ann.page("/search?q=false").text
