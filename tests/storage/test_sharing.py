"""Two stores on one PostgreSQL, as two processes have them."""

import asyncio
import threading
from contextlib import asynccontextmanager, closing
from datetime import timedelta

import psycopg
import pytest
from sqlalchemy import event

from facedown.storage import Row, Unavailable, open_store
from facedown.storage import postgres as module
from tests.support.server import eventually


def row(table, seq, body="{}"):
    return Row(table, seq, 1000, "stack", None, body)


@pytest.fixture
def url(postgres):
    return postgres.database()


@pytest.fixture
def stores(url):
    with (
        closing(open_store(url, serving=True)) as one,
        closing(open_store(url, serving=True)) as two,
    ):
        yield one, two


@asynccontextmanager
async def hints(store):
    heard = asyncio.Queue()
    listening = asyncio.create_task(store.listen(heard.put_nowait))
    async with asyncio.timeout(30):
        assert await heard.get() is None
        yield heard
    listening.cancel()
    await asyncio.wait([listening])


def test_a_store_hears_of_the_others_changes_and_not_of_its_own(stores):
    one, two = stores

    async def play():
        async with hints(one) as heard:
            await one.append(row("MINE", 0))
            await two.append(row("THEIRS", 0))
            await two.delete("MINE")
            await two.attend({"THEIRS": {"ann"}}, [])
            await two.attend({"THEIRS": {"ann"}}, [])
            await two.append(row("THEIRS", 1))
            return [await heard.get() for _ in range(4)]

    assert asyncio.run(play()) == ["THEIRS", "MINE", None, "THEIRS"]


def test_groups_that_race_in_opposite_orders_leave_one_winner_a_table(stores):
    one, two = stores
    tables = [str(number) for number in range(40)]

    async def play():
        await one.append(*(row(table, 0) for table in tables))
        answers = await asyncio.gather(
            *(one.append(row(table, 1, "1")) for table in tables),
            *(two.append(row(table, 1, "2")) for table in reversed(tables)),
            return_exceptions=True,
        )
        for table, first, second in zip(tables, answers, reversed(answers), strict=False):
            assert {type(first).__name__, type(second).__name__} == {"NoneType", "Conflict"}
            assert await two.read(table, 1) == [row(table, 1, "2" if first else "1")]

    asyncio.run(play())


def test_seats_are_seen_from_elsewhere_until_their_process_goes(stores, monkeypatch):
    one, two = stores
    assert asyncio.run(one.attend({"A": {"ann", "bo"}, "B": {"cy"}}, ["A"])) == {}
    assert asyncio.run(two.attend({}, ["A"])) == {"A": {"ann", "bo"}}
    asyncio.run(one.attend({"A": {"bo"}}, []))
    assert asyncio.run(two.attend({}, ["A", "B"])) == {"A": {"bo"}}
    with monkeypatch.context() as patch:
        patch.setattr(module, "SILENCE", timedelta(0))
        assert asyncio.run(two.attend({}, ["A"])) == {}
    one.close()
    assert asyncio.run(two.attend({}, ["A"])) == {}


def test_a_store_refuses_while_postgresql_is_away_and_recovers_by_itself(stores, postgres):
    one, two = stores

    async def play():
        async with hints(one) as heard:
            await one.append(row("A", 0))
            postgres.stop()
            for call in (one.append(row("A", 1)), one.read("A"), one.ping(), one.attend({}, [])):
                with pytest.raises(Unavailable):
                    await call
            postgres.start()
            assert await heard.get() is None
            await two.append(row("A", 1))
            assert await heard.get() == "A"
            await one.append(row("A", 2))

    asyncio.run(play())


def test_nobody_waits_for_ever_on_a_database_that_hangs(stores, url, monkeypatch):
    monkeypatch.setattr(module, "PATIENCE", 0.1)
    with psycopg.connect(url) as db:
        db.execute("LOCK TABLE tables")
        for call in (stores[0].append(row("A", 0)), stores[0].ping()):
            with pytest.raises(Unavailable, match="not answering"):
                asyncio.run(call)


def test_closing_leaves_no_connection_open_even_behind_a_late_answer(url):
    store, opened = open_store(url, serving=True), []
    event.listen(store._engine, "checkout", lambda connection, *_: opened.append(connection))

    async def ask_and_give_up():
        asking = asyncio.create_task(store.ping())
        await asyncio.to_thread(eventually, lambda: opened)
        asking.cancel()

    with psycopg.connect(url) as db:
        db.execute("LOCK TABLE tables")
        asyncio.run(ask_and_give_up())
        unlocking = threading.Timer(0.3, db.rollback)
        unlocking.start()
        store.close()
        unlocking.join()
    assert all(connection.closed for connection in opened)
