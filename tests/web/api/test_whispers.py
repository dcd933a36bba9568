"""A whisper reaches those whom it names. Everyone else gets the same bytes, whatever it was."""

import re

import pytest

from facedown.games import GAMES
from facedown.tables.log import saved
from facedown.tables.log.history import History
from facedown.tables.log.loading import load_history
from facedown.tables.story.entries import Story
from facedown.tables.story.reader import Reader
from tests.support.api import Table, accepted, http, refusal
from tests.support.pages import Browser
from tests.web.api.test_secrecy import HIGH, KEEPERS, LOW, Evening, rigged  # noqa: F401

SECRET = "The butler lies"


class Whispering(Evening):
    """In one game Bo whispers to Di. In the other Di makes notes, and removes one."""

    def __init__(self, server, dealer, other):
        self.other = other
        super().__init__(server, dealer, "adventure", LOW if other else HIGH)

    def play(self):
        ann, cy, ed, bo, di = self.table.people
        self.first = ann.say("The butler bows.") + 1
        if self.other:
            di.move("say", text="Buy milk.", to=[di.seat], aside=True)
            di.move("say", text="And eggs.", to=[di.seat])
            di.move("remove_line", entry=self.first)
        else:
            bo.move("say", text=f"{SECRET}, @Ann.", to=[di.seat])
            bo.move("correct_line", entry=self.first, text=f"{SECRET}, @Cy.")
            di.move("say", text="I knew it.", to=[bo.seat])
        cy.move("rename", name="Cyd")  # which has the latest entries sent again
        for entry in range(self.first, self.first + 3):
            for person in (ann, cy):
                self.move(person, "remove_line", entry=entry)
                self.move(person, "correct_line", entry=entry, text="Mine now.")
        self.look_round()
        for leaver in (di, ed):
            self.move(ann, "remove_seat", seat=leaver.seat)

    def look_round(self):
        ids, pages = range(self.first, self.first + 3), ["?watch", "/story", "/story.md"]
        pages += ["/story.html", "/previously", "/chapters/1", "/search?q=butler"]
        pages += [f"/update?since={self.first + 1}", f"/story?before={self.first + 1}"]
        pages += [f"/lines/{id}" for id in ids] + [f"/board/new?line={self.first}"]
        calls = ["", "/seats", "/log", "/log?q=butler&limit=1", "/log?q=milk"]
        calls += [f"/log?before={id + 1}&limit=1" for id in ids]
        for person in (self.bo, self.ann, self.viewers[-1]):  # Bo first, to fill any cache
            asked = {path: person.page(path) for path in pages}
            asked |= {f"API {path}": person.call("GET", path) for path in calls}
            for way, answer in asked.items():
                self.sent[person.name, way].append(f"{answer.status_code} {answer.text}")
        for way in ("/screen", "/story.html?screen"):  # the second is the copy to share
            self.sent["Bo, for everyone", way].append(self.bo.page(way).text)


def test_others_are_sent_the_same_bytes_whoever_whispers_what_to_whom(rigged):  # noqa: F811
    one, other = (Whispering(*rigged, other) for other in (False, True))
    for name, way in one.sent:
        sent = [[e.without_ids(text) for text in e.sent[name, way]] for e in (one, other)]
        if name not in KEEPERS:
            assert [t.split(">") for t in sent[0]] == [t.split(">") for t in sent[1]], (name, way)
    for way in ("live", "live_page", "?watch", "/story", "/story.md", "API /log?q=butler&limit=1"):
        assert SECRET in str(one.sent["Bo", way]), way


@pytest.fixture
def table(server):
    return Table(server, "stack", "Bo", "Cy", "Di")


def heard(person):
    entries = accepted(person.call("GET", "/log"))["entries"]
    return [(entry["text"], entry["to"]) for entry in entries if entry["text"]]


def test_it_reaches_its_writer_and_those_named_and_not_a_new_narrator(table):
    ann, bo, cy, di = table.people
    ann.move("say", text=SECRET, to=[cy.seat, bo.seat, cy.seat])
    ann.move("hand_over", to=di.seat)
    assert heard(ann) == heard(bo) == heard(cy) == [(SECRET, [bo.seat, cy.seat])]
    assert heard(di) == heard(table.spectator) == []


def test_one_that_cannot_reach_all_whom_it_names_is_not_said_at_all(table):
    ann, bo, cy, _ = table.people
    cy.move("leave")
    for to in ([], [""], ["Bo"], [bo.seat, cy.seat]):
        assert refusal(ann.send("say", text=SECRET, to=to)) == (409, "wrong_seat")
    assert refusal(ann.send("say", text=SECRET, to=bo.seat))[0] == 422
    assert heard(ann) == []


def test_its_id_is_refused_just_as_one_that_is_no_line(table):
    ann, bo, cy, _ = table.people
    line = bo.move("say", text=SECRET, to=[cy.seat])["version"]
    assert len({ann.send("remove_line", entry=id).text for id in (line, line + 9)}) == 1
    assert len({ann.page(f"/lines/{id}").text for id in (line, line + 9)}) == 1


def test_it_goes_with_a_seat_that_is_handed_over_and_stays_private_in_a_saved_table(rigged):  # noqa: F811
    server = rigged[0]
    table = Table(server, "adventure", "Bo", "Cy")
    ann, bo, cy = table.people
    line = bo.move("say", text=SECRET, to=[cy.seat])["version"]
    cy.token = accepted(cy.call("POST", f"/seats/{cy.seat}/token"), 201)["token"]
    assert heard(cy) == [(SECRET, [cy.seat])]
    history = History(GAMES)
    file = saved.save(server.run(load_history(server.store, table.code, GAMES)))
    history.read(saved.load(file, GAMES).rows)
    texts = [Story(history, Reader(seat=p.seat)).entry(line).text for p in (ann, bo, cy)]
    assert texts == ["", SECRET, SECRET]


def test_only_its_readers_have_a_new_line_on_the_home_page(table):
    ann, bo, cy, _ = table.people

    def ticket(person):
        home = http().get(table.server.url, headers=person.cookie).text
        return re.findall(r"(\d+) new", home)

    for person in (ann, cy):
        person.page()
    bo.move("say", text=SECRET, to=[cy.seat])
    assert (ticket(ann), ticket(cy)) == ([], ["1"])


def test_a_passed_device_shows_it_only_with_its_readers_hand(table):
    ann, bo, cy, _ = table.people
    ann.move("say", text=SECRET, to=[bo.seat])
    device = Browser(table.server.url)
    for person in (bo, cy):
        device.sit_as(person)
    for person, reads in ((bo, True), (cy, False)):
        device.go(table.link)
        assert SECRET not in device.text
        device.submit("/hand", seat=person.seat)
        assert (SECRET in device.text) == reads
    for path in ("", "/story", "/story.md", "/search"):
        device.go(table.link + path, seat=bo.seat, q="lies")
        assert "The butler" not in device.text


def test_with_no_script_a_refused_whisper_comes_back_as_a_whisper(table):
    ann, bo, cy, _ = table.people
    cy.move("leave")
    for to, ticked in ((bo.seat, [bo.seat, ""]), (cy.seat, [""])):
        page = ann.post(move="type=say", text=SECRET, **{"to[]": [to, cy.seat]}).text
        assert f"{SECRET}</textarea>" in page
        assert re.findall(r'name="to\[\]" value="(\w*)"[^>]* checked', page) == ticked


def test_table_talk_is_for_everyone_but_is_left_out_of_the_downloads(table):
    table.host.move("say", text="Back in five", aside=True)
    assert [(e["text"], e["aside"]) for e in table.story() if e["text"]] == [("Back in five", True)]
    assert "Back in five" in table.spectator.page("?watch").text
    for path in ("/story.md", "/story.html"):
        assert "Back in five" not in table.host.page(path).text
