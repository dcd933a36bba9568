"""What a table costs the server: nothing once abandoned, and no more for being long or ignored."""

import asyncio
import gc
import re
import socket
import weakref
from urllib.parse import urlsplit

import pytest

from facedown.games import GAMES
from facedown.tables import audience
from facedown.web.sockets.outbox import MAX_BACKLOG
from facedown.web.sockets.socket import Socket
from tests.support.api import Inside, Table
from tests.support.server import eventually


@pytest.fixture
def inside(tmp_path):
    with Inside(tmp_path, bot_pace=100) as server:
        yield server


async def tasks_and_timers():
    timers = asyncio.get_running_loop()._scheduled
    return len(asyncio.all_tasks()), sum(not timer.cancelled() for timer in timers)


def test_a_thousand_abandoned_tables_leave_no_task_lock_timer_or_listener(inside, monkeypatch):
    monkeypatch.setattr(audience, "VISIT", 3600)  # However slow the machine, until `forget`.
    tasks, timers = inside.run(tasks_and_timers())
    game = GAMES["stack"]

    async def open_and_look():
        table, seat, _ = await inside.lobby.open(game, game.options(), "Ann", "player", ["gm"])
        table.audience.visit([seat])  # which sets its stand-in's timer

    async def open_many():
        await asyncio.gather(*(open_and_look() for _ in range(990)))

    inside.run(open_many())
    for _ in range(10):
        ann = Table(inside, role="player").host
        with ann.live() as live, ann.live_page() as page:
            live.move("1", "add_stand_in", role="gm")
            live.answer("1"), page.next()
    assert inside.run(tasks_and_timers())[1] > timers + 5
    tables = weakref.WeakSet(inside.lobby.tables.values())
    assert len(tables) == 1000

    def nothing_is_left():
        inside.forget()
        gc.collect()
        now = inside.run(tasks_and_timers())
        return not tables and now[0] <= tasks and now[1] <= timers + 1  # one idle connection's

    eventually(nothing_is_left)
    sockets = (thing for thing in gc.get_objects() if Socket in type(thing).__mro__)
    assert not any(socket.site is inside.site for socket in sockets)
    assert ann.say("I am back.") == 2


def test_a_socket_that_never_reads_holds_up_nobody_and_is_cut_off(inside):
    table = Table(inside)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", urlsplit(inside.url).port))
    with table.spectator.live(sock=narrow, max_queue=1) as deaf, table.host.live() as live:
        deaf.next(), live.next()
        listeners = inside.lobby.tables[table.code].audience.listeners
        (outbox,) = (listener.outbox for listener in listeners if not listener.tokens)
        for id in map(str, range(1000)):  # 16 MB at most, more than any system's buffers
            live.move(id, "say", text="🦊" * 4000)
            assert live.answer(id)["type"] == "update"
            assert sum(map(len, outbox._waiting.copy())) < MAX_BACKLOG + 10_000
            if outbox.closed:
                break
        eventually(lambda: len(listeners) == 1)
        assert not outbox._waiting
        assert deaf.closing() in (1013, None)


def test_with_ten_thousand_entries_an_update_is_no_bigger(inside):
    def sizes(lines):
        table = Table(inside)
        inside.lengthen(table, lines)
        ann = table.host
        with ann.live() as live, ann.live_page() as page:
            live.next(), page.next()
            ann.say("And then?")
            live.next(), page.next()
        sent = [*live.heard, *page.heard, ann.page().text, ann.call("GET", "/log").text]
        # Ids and versions gain two digits, and seat ids and the QR code differ by table.
        return [len(re.findall("[g-z]", text.partition("QR code")[0])) for text in sent]

    assert sizes(10_000) == pytest.approx(sizes(100), rel=0.05)
