"""Long work lets other tables go on, and comes to the same result."""

import asyncio
import sys
import threading
from contextlib import closing

import pytest

from facedown.engine.frozen import replace
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables import lobby, pacing
from facedown.tables.errors import NoSuchTable
from facedown.tables.library import Library
from facedown.tables.log import loading
from facedown.tables.log.chapters import chapter


@pytest.fixture
def store(tmp_path):
    with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
        yield store


async def open_table(store, game=GAMES["stack"], lines=0):
    tables = lobby.Lobby(store, Library(games={game.id: game}, packs={}))
    table, _, token = await tables.open(game, game.options(), "Ann", None)
    for number in range(lines):
        await table.move(token, {"type": "say", "text": f"Line {number}."})
    return table, token


def test_long_texts_take_turns_and_the_loop_comes_round_between_any_two_stretches(monkeypatch):
    monkeypatch.setattr(pacing, "STRETCH", 0)
    order = []

    def pieces():
        for piece in "abcd":
            order.append(piece)
            yield piece

    async def download():
        return "".join([text async for text in pacing.streamed(pieces())])

    async def check():
        downloads = asyncio.gather(*(download() for _ in range(5)))
        while not downloads.done():
            if order[-1:] != ["-"]:
                order.append("-")
            await asyncio.sleep(0)
        assert await downloads == ["abcd"] * 5

    asyncio.run(check())
    assert "".join(order).endswith("-b" * 5 + "-c" * 5 + "-d" * 5 + "-")


def test_a_long_games_credits_are_worked_out_once_and_off_the_loop(store, monkeypatch):
    monkeypatch.setattr(chapter, "_SHORT", 0)
    threads, usual = [], sys.getswitchinterval()

    def credits(events):
        threads.append(threading.current_thread())
        return ["The end"]

    async def check():
        table, token = await open_table(store, replace(GAMES["stack"], credits=credits))
        await table.move(token, {"type": "end"})
        await table.move(token, {"type": "say", "text": "Bravo."})
        assert table.seen_by(None).credits == ["The end"]

    asyncio.run(check())
    assert [thread is threading.current_thread() for thread in threads] == [False]
    assert sys.getswitchinterval() == pytest.approx(usual, abs=1e-5)


@pytest.mark.parametrize("lines", range(2, 8))
def test_a_table_read_by_the_page_is_whole_wherever_a_page_ends(store, monkeypatch, lines):
    monkeypatch.setattr(loading, "_PAGE", 4)

    async def check():
        table, _ = await open_table(store, lines=lines)
        assert (await loading.load_history(store, table.code, GAMES)).version == lines

    asyncio.run(check())


def test_a_table_deleted_while_it_is_being_read_does_not_open_by_half(store, monkeypatch):
    monkeypatch.setattr(loading, "_PAGE", 4)
    read = store.read

    async def read_and_delete(code, *place):
        rows = await read(code, *place)
        await store.delete(code)
        return rows

    async def check():
        table, _ = await open_table(store, lines=6)
        monkeypatch.setattr(store, "read", read_and_delete)
        with pytest.raises(NoSuchTable):
            await loading.load_history(store, table.code, GAMES)

    asyncio.run(check())
