"""There is one place that decides who may read what, and nothing goes round it."""

import json

from facedown.tables.events import Said
from facedown.tables.log import saved
from facedown.tables.story import reader
from tests.support.api import Inside, Table

SECRET = "the butler did it"


def test_what_a_reader_may_not_know_reaches_them_by_no_route(tmp_path, monkeypatch):
    with Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        knows = reader._knows

        def only_bo(history, who, version, event):
            hidden = isinstance(event, Said) and who.seat != bo.seat
            return not hidden and knows(history, who, version, event)

        monkeypatch.setattr(reader, "_knows", only_bo)

        def everything(person, live, page, line):
            live.next(), page.next()
            paths = ("", "/story", "/story.md", "/story.html", "/update?since=0", f"/lines/{line}")
            routes = [person.page(path).text for path in paths]
            return [*routes, person.call("GET", "/log").text, live.heard[-1], page.heard[-1]]

        # Bo listens first, so that whatever is drawn for him is there to be wrongly reused.
        with bo.live() as bo_live, bo.live_page() as bo_page:
            bo_live.next(), bo_page.next()
            with ann.live() as ann_live, ann.live_page() as ann_page:
                ann_live.next(), ann_page.next(), bo_page.next()
                line = bo.say(SECRET)
                assert all(SECRET in got for got in everything(bo, bo_live, bo_page, line))
                anns = everything(ann, ann_live, ann_page, line)
        assert [json.loads(update)["version"] for update in anns[-2:]] == [line, line]
        assert not any(SECRET in got for got in anns)
        assert ann.send("remove_line", entry=line).json()["code"] == "no_such_line"
        assert SECRET.encode() not in saved.save(server.lobby.tables[table.code]._history)


def test_an_idea_is_read_by_its_seat_and_the_keeper_and_a_token_by_nobody(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        version = ann.move("ask_idea", kind="opening")["version"]
        history = server.lobby.tables[table.code]._history

    def kinds(who, version):
        return [event.type for event in reader.read(history, who, version).events]

    for who in (reader.Reader(seat=ann.seat), reader.KEEPER):
        assert kinds(who, version) == ["suggested", "noted"]
        assert kinds(who, 1) == ["seated"]
    for who in (reader.Reader(seat=bo.seat), reader.SPECTATOR):
        assert kinds(who, version) == []
