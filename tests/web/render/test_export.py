"""The story as a book to keep."""

import base64
import random
import re

import pytest

from facedown.games import GAMES
from facedown.tables.story.book import without_old_hint
from tests.support.api import ODD_NAMES, Inside, Table
from tests.support.command import output
from tests.support.markdown import READERS, Read
from tests.support.pictures import placed

OWN_TAGS = {
    "h1",
    "h2",
    "h3",
    "p",
    "br",
    "em",
    "strong",
    "ul",
    "li",
    "blockquote",
    "details",
    "summary",
}


@pytest.mark.parametrize(
    "game",
    ["stack", *(pytest.param(game, marks=pytest.mark.slow) for game in GAMES if game != "stack")],
)
def test_in_markdown_every_odd_name_stays_text_from_the_cast_to_the_credits(server, game):
    names = (*ODD_NAMES, "# 1", "1. one", "**", "- a\\", ":-:")
    table, chance = Table(server, game, *names, host="`"), random.Random(1)
    for person in table.people:
        person.say("Hello.")
        for offer in person.game_offers():
            if offer["due"]:
                person.send(**offer["move"])
    for _ in range(4):
        table.play(chance, table.people[:3])
    table.host.move("end")
    opening, *played = table.told()
    markdown = table.host.page("/story.md").text
    for reader in READERS:
        read = Read(reader(markdown))
        assert all(f"{person.name}: Hello." in read.text for person in table.people)
        assert read.tags <= OWN_TAGS
        assert opening not in read.text
        assert all(told in read.text for told in played)


def test_a_title_stays_text(server):
    table = Table(server)
    table.host.move("set_premise", title="<i>*Gold*</i> #")
    for reader in READERS:
        assert "<h1>&lt;i&gt;*Gold*&lt;/i&gt; #</h1>" in reader(table.host.page("/story.md").text)
    assert "<i>*Gold*" not in table.host.page("/story.html").text


def test_the_html_story_is_a_download_that_needs_no_other_file(server):
    answer = Table(server, "stack", "Bo").spectator.page("/story.html")
    assert answer.headers["content-disposition"].startswith("attachment")
    assert "<style>" in answer.text
    assert not re.findall(r'<script|<link|src="(?!data:)|url\(|@import|href="[^#]', answer.text)


def test_the_cast_follows_an_undo_and_a_redo(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people

    def cast():
        text = " ".join(Read(bo.page("/story.html").text).text.split())
        return re.findall(r"(Mara|Nell)\W+played by Bo", text)

    bo.move("describe", name="Mara")
    bo.move("describe", name="Nell")
    assert cast() == ["Nell"]
    ann.move("undo")
    assert cast() == ["Mara"]
    ann.move("redo")
    assert cast() == ["Nell"]
    ann.move("end")
    ann.move("play_again", game="stack", keep=True)
    assert cast() == ["Nell", "Nell"]
    ann.move("undo")
    assert cast() == ["Nell"]


def test_a_book_has_chapters_a_cast_a_board_and_only_its_readers_secrets(server):
    table = Table(server, "stack", "Bo", "Cy")
    ann, bo, cy = table.people
    ann.move("set_premise", title="The Mill")
    bo.move("describe", name="Mara")
    bo.move("pin", kind="clock", name="Dawn", note="It *comes*.", size=6)
    ann.move("pin", kind="person", name="Traitor", secret=True)
    ann.move("say", text="Trust nobody.", to=[bo.seat])
    cy.move("say", text="Back in five.", aside=True)
    bo.move(**bo.offer("place"))
    ann.move("end")
    ann.move("play_again", game="stack", keep=True)
    ann.move("set_premise", title="The Weir")
    for book in (READERS[0](bo.page("/story.md").text), bo.page("/story.html").text):
        text = " ".join(Read(book).text.split())
        assert re.search("Contents The Mill.* The Weir.* Chapter 1 ?The Mill.* Chapter 2", text)
        assert all(mark in book for mark in ('href="#chapter-2"', 'id="chapter-2"'))
        assert re.search("Mara\\W+played by Bo", text)
        assert re.search("Dawn\\W+Clock, 0 of 6 It comes.", text)
        assert re.search("Whisper to Bo ?Ann:? Trust nobody.", text)
        assert not re.search("Back in five|Traitor", text)
        unfolded = re.sub("<details.*?</details>", "", book, flags=re.DOTALL)
        assert ("lays down" in book, "lays down" in unfolded) == (True, False)
        assert "character: Mara" in unfolded
    assert "Traitor" in ann.page("/story.md").text
    assert "Trust nobody" not in cy.page("/story.md").text + cy.page("/story.html").text


def test_a_book_holds_the_pictures_that_its_reader_may_see(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo", "Cy")
        ann, bo, cy = table.people
        ann.move("say", text="Look.", picture=(map := placed(server, ann)), description="A [map]")
        ann.move("say", text="Hush.", picture=placed(server, ann), to=[bo.seat])
        ann.move("pin", kind="place", name="Lair", picture=placed(server, ann), secret=True)
        bo.move("set_portrait", picture=placed(server, bo))
        data = base64.b64encode(ann.call("GET", f"/pictures/{map}").content).decode()
        for person, count in ((ann, 4), (bo, 3), (cy, 2)):
            markdown = person.page("/story.md").text
            for book in (person.page("/story.html").text, READERS[1](markdown)):
                assert book.count('<img src="data:image/webp;base64,') == count
                assert f'base64,{data}" alt="A [map]"' in book
        assert output("export", table.code, "--database", server.database) == markdown


@pytest.mark.parametrize(
    ("stored", "kept"),
    [
        ("(Hint: pick a card.)", ""),
        ("A wolf (grey) leaps.\n(Hint for Bo (2): Resist with any stat.)", "A wolf (grey) leaps."),
        ("Ann, say what gets in the way. Red, it happens; black, it fizzles.", ""),
        ("They take the hint (at last).", "They take the hint (at last)."),
    ],
)
def test_the_hints_that_format_1_stored_in_lines_are_left_out(stored, kept):
    assert without_old_hint(stored) == kept
