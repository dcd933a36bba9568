"""What every store promises, on both databases."""

import asyncio
import sqlite3
import traceback
from contextlib import closing

import pytest

from facedown.storage import Conflict, Listed, Row, StorageError, Unavailable, open_store


def row(table, seq, body="{}", request=None):
    return Row(table, seq, 1000 + seq, "stack", request, body)


@pytest.fixture
def store(database):
    with closing(open_store(database, serving=True)) as store:
        yield store


async def together(*appends):
    return await asyncio.gather(*appends, return_exceptions=True)


def test_rows_come_back_as_written_and_in_order_after_a_restart(database):
    body = '{"text": "O\'Neill 🦊 نور \\u0000 \\"%s ?\\"\r\n"}'
    rows = [row("A", 0), row("A", 1, body, "ann:1"), *(row("A", seq) for seq in range(2, 12))]
    with closing(open_store(database, serving=True)) as store:
        for each in [*rows, row("B", 0)]:
            asyncio.run(store.append(each))
    with closing(open_store(database, serving=True)) as store:
        assert asyncio.run(store.read("A")) == rows
        assert asyncio.run(store.read("A", 9)) == rows[9:]
        assert asyncio.run(store.read("A", 1, limit=2)) == rows[1:3]
        assert asyncio.run(store.read("nowhere")) == []


@pytest.mark.parametrize("seq", [0, 1])
def test_of_many_moves_for_one_place_exactly_one_is_kept(store, seq):
    asyncio.run(store.append(*(row("A", earlier) for earlier in range(seq))))
    rivals = [row("A", seq, f"[{number}]") for number in range(10)]
    answers = asyncio.run(together(*map(store.append, rivals)))
    assert sum(isinstance(answer, Conflict) for answer in answers) == 9
    assert asyncio.run(store.read("A", seq)) == [rivals[answers.index(None)]]


@pytest.mark.parametrize("bad", [row("7", 0), row("gone", 1), row("7", 2, "\ud800")])
def test_one_tables_trouble_fails_no_other_in_its_group(store, bad):
    tables = [str(number) for number in range(30)]
    asyncio.run(store.append(*(row(table, 0) for table in tables)))
    rows = [row(table, 1) for table in tables]
    rows.insert(15, bad)
    answers = asyncio.run(together(*map(store.append, rows)))
    assert isinstance(answers.pop(15), StorageError)
    assert answers == [None] * 30
    assert asyncio.run(store.heads(tables)) == dict.fromkeys(tables, 1)


@pytest.mark.parametrize("length", [3, 7000])
def test_rows_appended_together_are_all_kept_or_none(store, length):
    asyncio.run(store.append(row("A", 0)))
    rows = [row("A", seq) for seq in range(1, length)]
    with pytest.raises(Conflict):
        asyncio.run(store.append(*rows, rows[-1]))
    assert asyncio.run(store.heads(["A"])) == {"A": 0}
    asyncio.run(store.append(*rows))
    assert asyncio.run(store.read("A", 1)) == rows


def test_a_deleted_table_is_gone_and_takes_no_more_moves(store):
    asyncio.run(store.append(row("A", 0), row("A", 1), row("B", 0)))
    asyncio.run(store.delete("A"))
    with pytest.raises(Conflict):
        asyncio.run(store.append(row("A", 2)))
    assert asyncio.run(store.read("A")) == []
    assert asyncio.run(store.heads(["A", "B"])) == {"B": 0}


def test_heads_may_be_asked_of_any_number_of_tables(store):
    asyncio.run(store.append(row("0", 0), row("0", 1), row("69999", 0)))
    assert asyncio.run(store.heads([])) == {}
    assert asyncio.run(store.heads([str(n) for n in range(70_000)])) == {"0": 1, "69999": 0}


def test_the_listing_puts_the_table_last_played_at_first(store):
    asyncio.run(store.append(row("A", 0), row("B", 0), row("B", 1), row("B", 2)))
    assert asyncio.run(store.listing()) == [
        Listed("B", "stack", opened=1000, played=1002, moves=2),
        Listed("A", "stack", opened=1000, played=1000, moves=0),
    ]


def test_a_caller_who_gives_up_does_not_hold_up_the_others(store):
    async def play():
        await store.append(row("A", 0), row("B", 0))
        impatient = asyncio.create_task(store.append(row("A", 1)))
        patient = asyncio.create_task(store.append(row("B", 1)))
        await asyncio.sleep(0)
        impatient.cancel()
        await patient
        return await store.heads(["B"])

    assert asyncio.run(play()) == {"B": 1}


def test_no_error_quotes_a_row(store):
    secret = row("A", 0, "the ace of spades")
    asyncio.run(store.append(secret))
    with pytest.raises(Conflict) as caught:
        asyncio.run(store.append(secret))
    assert secret.body not in "".join(traceback.format_exception(caught.value))


def test_a_closed_store_refuses_a_move_instead_of_hanging(store):
    store.close()
    with pytest.raises(Unavailable, match="stopping"):
        asyncio.run(store.append(row("A", 0)))


def test_a_deleted_story_is_wiped_from_the_file(tmp_path):
    path = tmp_path / "facedown.db"
    with closing(open_store(str(path), serving=True)) as store:
        asyncio.run(store.append(row("A", 0, "a private story"), row("B", 0, "a kept story")))
        asyncio.run(store.delete("A"))
    assert b"a kept story" in path.read_bytes()
    assert b"a private story" not in path.read_bytes()


@pytest.mark.parametrize("damage", ["x'ff00'", "CAST(x'ff' AS TEXT)", "body || char(30)"])
def test_a_row_that_is_not_text_spoils_only_its_own_table(tmp_path, damage):
    path = tmp_path / "facedown.db"
    with closing(open_store(str(path), serving=True)) as store:
        asyncio.run(store.append(row("A", 0), row("B", 0)))
        with closing(sqlite3.connect(path)) as db, db:
            db.execute(f"UPDATE log SET body = {damage} WHERE table_id = 'A'")
        with pytest.raises(StorageError, match="damaged"):
            asyncio.run(store.read("A"))
        assert asyncio.run(store.read("B")) == [row("B", 0)]
