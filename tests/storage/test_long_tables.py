"""A long table is loaded and deleted a little at a time, and is never seen half there."""

import asyncio
import time
from contextlib import closing

import pytest
from sqlalchemy import func, select

from facedown.storage import Conflict, Row, open_store, salvage_file
from facedown.storage.schema import log
from facedown.storage.store import BATCH

LONG = [Row("LONG", seq, 1000 + seq, "stack", None, "{}") for seq in range(3 * BATCH)]
HOUR = 60 * 60


@pytest.fixture
def store(database):
    with closing(open_store(database, serving=True)) as store:
        yield store


async def stored(store):
    return await store.ask(lambda db: db.scalar(select(func.count()).select_from(log)))


async def in_sight(store):
    return await store.read("LONG"), await store.heads(["LONG"]), await store.listing()


async def crash_in(work, monkeypatch):
    """Stop it dead at its first rest."""

    async def die(seconds):
        raise asyncio.CancelledError

    with monkeypatch.context() as patched:
        patched.setattr(asyncio, "sleep", die)
        with pytest.raises(asyncio.CancelledError):
            await work


def test_a_long_table_is_loaded_whole_and_deleted_whole(store):
    async def check():
        await store.load(LONG)
        rows, heads, (listed,) = await in_sight(store)
        assert (rows, heads, listed.opened) == (LONG, {"LONG": len(LONG) - 1}, 1000)
        await store.delete("LONG")
        assert await stored(store) == 0

    asyncio.run(check())


def test_a_crash_in_a_deletion_leaves_nothing_in_sight_and_the_rest_is_swept(store, monkeypatch):
    async def check():
        await store.append(*LONG)
        await crash_in(store.delete("LONG"), monkeypatch)
        assert await stored(store) == len(LONG) - BATCH
        assert await in_sight(store) == ([], {}, [])
        await store.sweep(time.time())
        assert await stored(store) == 0

    asyncio.run(check())


def test_half_a_load_is_out_of_sight_and_is_swept_once_it_cannot_be_going_on(store, monkeypatch):
    async def check():
        await crash_in(store.load(LONG), monkeypatch)
        assert await in_sight(store) == ([], {}, [])
        await store.sweep(time.time())
        assert await stored(store) == 1 + BATCH
        await store.sweep(time.time() + 2 * HOUR)
        assert await stored(store) == 0

    asyncio.run(check())


def test_a_load_that_fails_clears_up_after_itself(store):
    with pytest.raises(Conflict):
        asyncio.run(store.load([*LONG, LONG[-1]]))
    assert asyncio.run(stored(store)) == 0


def test_salvage_does_not_bring_half_a_table_back(tmp_path, monkeypatch):
    database = str(tmp_path / "facedown.db")
    with closing(open_store(database, serving=True)) as store:
        asyncio.run(crash_in(store.load(LONG), monkeypatch))
    assert salvage_file(database, tmp_path / "sound.db") == ([], {}, [])
