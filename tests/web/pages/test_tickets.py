"""The home page's list of a browser's tables."""

import asyncio
import re
import time
from contextlib import closing
from html import unescape

import pytest

from facedown.storage import Row, bookmarks, open_store
from tests.support.api import Inside, Table, http
from tests.support.past import backdate
from tests.support.server import eventually


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("tickets")) as server:
        yield server


def home(*people):
    """What each ticket says, by its table's code, in a browser that holds all of these seats."""
    cookie = "; ".join(person.cookie["Cookie"] for person in people)
    page = http().get(people[0].table.server.url, headers={"Cookie": cookie}).text
    found = re.findall(r'<a class="ticket" href="/t/([\w-]+)">(.*?)</a>', page, re.DOTALL)
    return {code: " ".join(unescape(re.sub("<.*?>", "", html)).split()) for code, html in found}


def new(person):
    found = re.search(r"(\S+) new line", home(person)[person.table.code])
    return found and found[1]


def test_each_table_says_whose_move_it_is_and_when_it_moved_and_yours_come_first(server):
    yours, theirs, paused, over = tables = [Table(server, "stack", "Bo") for _ in range(4)]
    for table in (yours, theirs):
        bo = table.people[1]
        while table.seats()["Bo"]["awaited"]:
            bo.move(**next(offer["move"] for offer in bo.game_offers() if offer["due"]))
    assert yours.host.view["waiting_on"] == []
    paused.host.move("pause")
    over.host.move("end")
    for table, days in zip(tables, (9, 2, 1, 3), strict=True):
        backdate(server, table, time.time() - days * 86400)
    theirs.host.move("ask_idea", kind="obstacle")  # which nobody else may learn of

    found = home(yours.host, theirs.people[1], paused.host, over.host)
    assert [(code, said.partition(" with ")[2]) for code, said in found.items()] == [
        (yours.code, "Bo 2 new lines your move 9 days ago"),
        (paused.code, "Bo 2 new lines Paused 1 day ago"),
        (theirs.code, "Ann Waiting for Ann 2 days ago"),
        (over.code, "Bo Finished 3 days ago"),
    ]


def test_a_table_is_called_by_its_storys_title(server):
    _, bo, _ = Table(server, "adventure", "Bo", "Cy").people
    bo.move(**bo.game_offers()[0]["move"] | {"destination": "<b>Hull</b>"})
    assert re.match(r".* to <b>Hull</b> Adventure · with Ann and Cy", home(bo)[bo.table.code])


def test_lines_are_new_until_the_seat_has_moved_or_been_shown_them(server):
    ann, bo = Table(server, "stack", "Bo").people
    assert (new(ann), new(bo)) == ("1", None)
    ann.say("One.")
    ann.move("remove_line", entry=ann.say("Gone."))
    ann.move("ask_idea", kind="obstacle")
    assert (new(ann), new(bo)) == (None, "1")
    bo.page("/screen")
    bo.page("/update?since=0&hidden")
    assert new(bo) == "1"
    for look in ("", "/update?since=0"):
        ann.say("Another.")
        bo.page(look)
        assert new(bo) is None
    server.lengthen(ann.table, 120)
    assert new(bo) == "99+"


def test_a_page_in_view_reads_as_it_goes_and_its_place_is_written_when_it_is_put_away(server):
    ann, bo = Table(server, "stack", "Bo").people

    def stored():
        server.run(server.site.bookmarks.write())
        return server.run(bookmarks.read(server.store, [ann.table.code]))

    with bo.live_page() as page:
        page.next()
        seen = ann.say("Seen.")
        assert (new(bo), stored()) == (None, {})
        page.connection.send("hidden")
        page.drain()
        ann.say("Unseen.")
        assert (new(bo), stored()) == ("1", {(ann.table.code, bo.seat): seen})
        page.connection.send("shown")
        page.drain()
    eventually(lambda: stored() == {(ann.table.code, bo.seat): seen + 1})
    ann.say("After.")
    server.restart()
    assert new(bo) == "1"


def test_every_table_is_listed_and_only_those_that_have_moved_are_read_again(server, monkeypatch):
    hosts = [Table(server).host for _ in range(40)]
    server.forget()
    assert home(*hosts).keys() == {host.table.code for host in hosts}
    assert not server.lobby.tables.keys() & {host.table.code for host in hosts}

    hosts[0].move("end")
    hosts[1].call("DELETE")
    server.forget()
    read, asked = server.store.read, []
    monkeypatch.setattr(server.store, "read", lambda *all: asked.append(all[0]) or read(*all))
    found = home(*hosts)
    assert (len(found), set(asked)) == (39, {hosts[0].table.code})
    assert "Finished" in found[hosts[0].table.code]


def test_a_bookmark_never_goes_back_and_goes_with_its_table(database):
    async def check(store):
        await store.append(*(Row(code, 0, 0, "", None, "{}") for code in "AB"))
        await bookmarks.advance(store, {("A", "x"): 5, ("A", "y"): 5, ("B", "x"): 1})
        await store.delete("B")
        await bookmarks.advance(store, {("A", "x"): 3, ("A", "y"): 7, ("B", "x"): 2})
        assert await bookmarks.read(store, ["A", "B"]) == {("A", "x"): 5, ("A", "y"): 7}

    with closing(open_store(database, serving=True)) as store:
        asyncio.run(check(store))
