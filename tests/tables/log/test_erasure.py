"""What is removed leaves the database, and the table opens just as it stood."""

import asyncio
import json
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from facedown.engine.base import REMOVED
from facedown.engine.board import PinAs
from facedown.engine.errors import Refused
from facedown.games import GAMES
from facedown.packs import built_in
from facedown.storage import Unavailable, open_store
from facedown.storage.schema import log, metadata
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.log import loading, saved
from facedown.tables.log.chapters import chapter, folding
from facedown.tables.moves import TakeNotes
from facedown.tables.own_packs import add_pack
from facedown.tables.rules import limits
from facedown.tables.story.reader import KEEPER

RUDE = "Zounds"
CREATE = {"type": "create", "strong": "mental", "weak": "social"}
LIBRARY = Library(games=GAMES, packs={})
PACK = (Path(__file__).parents[2] / "samples/v1/story-pack.toml").read_text(encoding="utf-8")


@pytest.fixture
def store(tmp_path):
    with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
        yield store


class Evening:
    @classmethod
    async def of(cls, store, game="stack", guest="Bo"):
        self = cls()
        self.store, game = store, GAMES[game]
        self.table, _, self.ann = await Lobby(store, LIBRARY).open(
            game, game.options(), "Ann", None
        )
        self.seat, self.bo = await self.table.sit(guest, None)
        return self

    async def move(self, token, type, **fields):
        await self.table.move(token, {"type": type, **fields})
        return self.table.version

    async def pin(self, token, **fields):
        await self.move(token, "pin", kind="person", **fields)
        return self.table.board(KEEPER)[-1].pin

    async def play_again(self, **fields):
        await self.move(self.ann, "end")
        await self.move(self.ann, "play_again", game="stack", **fields)

    async def remove(self, entry, token=None):
        assert await holds(self.store)
        await self.move(token or self.ann, "remove_line", entry=entry)
        assert not await holds(self.store)
        await self.opens_as_it_stands()

    async def opens_as_it_stands(self):
        live = self.table.draft().history
        stored = await loading.load_history(self.store, self.table.code, GAMES)
        assert [c.state for c in stored.chapters] == [c.state for c in live.chapters]
        assert stored.records == live.records
        assert vars(stored.size) == vars(live.size)
        assert not stored.left_over
        file = saved.save(live)
        assert RUDE.encode() not in file
        assert saved.load(file, GAMES).names == live.room.names


async def holds(store, words=RUDE):
    """In any row or, with SQLite, anywhere in its files."""
    if not store.shared:
        files = [Path(store.location + suffix) for suffix in ("", "-wal")]
        return any(words.encode() in file.read_bytes() for file in files)
    tables = metadata.sorted_tables
    return words in str(await store.ask(lambda db: [db.execute(t.select()).all() for t in tables]))


async def snapshots(store):
    kept = log.select().where(log.c.snapshot.is_not(None))
    return await store.ask(lambda db: [row.snapshot for row in db.execute(kept)])


def test_a_line_goes_with_all_its_corrections_and_its_neighbours_stay(database):
    async def check():
        e = await Evening.of(store)
        line = await e.move(e.bo, "say", text=f"{RUDE} " * 500)
        await e.move(e.ann, "say", text="Steady on.")
        for again in ("!", "?"):
            await e.move(e.bo, "correct_line", entry=line, text=RUDE + again)
        await e.remove(line)
        assert await holds(store, "Steady on.")
        whisper = await e.move(e.bo, "say", text=RUDE, to=[e.seat])
        await e.remove(whisper, e.bo)

    with closing(open_store(database, serving=True)) as store:
        asyncio.run(check())


@pytest.mark.parametrize(
    ("game", "move"),
    [
        ("stack", {"type": "set_premise", "title": RUDE, "text": RUDE}),
        ("stack", {"type": "describe", "name": RUDE}),
        ("adventure", {"type": "begin", "origin": RUDE, "destination": "Lima"}),
        ("destiny", {**CREATE, "name": RUDE, "competencies": [RUDE]}),
    ],
)
def test_a_label_leaves_the_snapshots_too(store, monkeypatch, game, move):
    monkeypatch.setattr(folding, "STRIDE", 1)
    monkeypatch.setattr(chapter, "_SNAPSHOT_EVERY", 1)

    async def check():
        e = await Evening.of(store, game)
        entry = await e.move(e.bo, **move)
        await e.table.sit("Cy", None)
        assert RUDE in (await snapshots(store))[-1]
        await e.remove(entry)

    asyncio.run(check())


def test_an_undone_move_is_put_back_without_what_was_removed_from_it(store):
    async def check():
        e = await Evening.of(store)
        entry = await e.move(e.bo, "describe", name=RUDE)
        await e.move(e.ann, "undo")
        await e.remove(entry)
        await e.move(e.ann, "redo")
        await e.opens_as_it_stands()

    asyncio.run(check())


def test_copies_go_from_later_sheets_and_chapters_but_another_player_keeps_their_own(store):
    async def check():
        e = await Evening.of(store, "destiny")
        other, cy = await e.table.sit("Cy", None)
        entry = await e.move(e.bo, **CREATE, name=RUDE, age="30", competencies=[f"{RUDE}ing"])
        await e.move(cy, **CREATE, name="Mara", age="30")
        await e.move(e.bo, "describe", history="A sailor.")
        await e.move(e.ann, "end")
        await e.move(e.ann, "play_again", game="destiny", keep=True)
        before = e.table.version
        await e.remove(entry)
        sheets = e.table.seen_by(None).view.players
        assert (sheets[e.seat].character.age, sheets[other].character.age) == ("", "30")
        assert sheets[e.seat].character.history == "A sailor."
        assert before in [entry.id for entry in e.table.story(KEEPER).since(before)]

    asyncio.run(check())


def test_a_name_that_was_given_up_leaves_the_record_of_sitting_down(store):
    async def check():
        e = await Evening.of(store, guest=RUDE)
        await e.remove(await e.move(e.bo, "rename", name="Bo"))

    asyncio.run(check())


def test_notes_lose_the_words_but_not_what_a_plan_hangs_on(store):
    notes = {"stat": "charm", "cast": [RUDE], "next": f"Then {RUDE} falls.", "rest": "Yes, go on."}

    async def check():
        e = await Evening.of(store)
        entry = await e.move(e.bo, "describe", name=RUDE, occupation="charm")
        await e.table.move_bot(e.seat, entry, TakeNotes(drawn=(), notes=notes))
        await e.move(e.ann, "remove_line", entry=await e.move(e.bo, "say", text="Yes"))
        await e.remove(entry)
        kept = e.table.draft().history.chapter.notebook.of(e.seat)
        assert kept == notes | {"cast": [REMOVED], "next": f"Then {REMOVED} falls."}

    asyncio.run(check())


def test_unpinning_what_a_bot_named_first_leaves_its_story_whole(store):
    notes = {"foe": "Captain Vane", "next": "Captain Vane attacks."}

    async def check():
        e = await Evening.of(store)
        await e.table.move_bot(e.seat, e.table.version, TakeNotes(drawn=(), notes=notes))
        await e.move(e.ann, "pin", kind="person", name="Captain Vane")
        await e.table.move_bot(e.seat, e.table.version, TakeNotes(drawn=(), notes=notes))
        await e.move(e.ann, "unpin", pin=next(iter(e.table.draft().history.chapter.board.pins)))
        assert e.table.draft().history.chapter.notebook.of(e.seat) == notes

    asyncio.run(check())


def test_a_line_leaves_the_idea_that_it_came_from(store):
    async def check():
        game = GAMES["stack"]
        table, seat, ann = await Lobby(store, Library(games=GAMES, packs=built_in())).open(
            game, game.options(), "Ann", None
        )
        await table.move(ann, {"type": "ask_idea", "kind": "obstacle"})
        text = table.seen_by(seat).idea.parts["text"]
        await table.move(ann, {"type": "say", "text": text})
        await table.move(ann, {"type": "remove_line", "entry": table.version})
        assert not await holds(store, json.dumps(text, ensure_ascii=False))
        assert table.seen_by(seat).idea.parts["text"] == REMOVED

    asyncio.run(check())


def test_a_pin_goes_with_every_name_and_note_that_it_has_had(store):
    async def check():
        e = await Evening.of(store)
        await e.move(e.ann, "pin", kind="person", name=RUDE, secret=True)
        (pin,) = e.table.draft().history.chapter.board.pins
        await e.move(e.ann, "change_pin", pin=pin, name="Odile", note=RUDE)
        await e.move(e.ann, "unpin", pin=pin)
        assert not await holds(store)
        await e.opens_as_it_stands()

    asyncio.run(check())


def test_copies_of_a_line_go_though_it_was_corrected_after_they_were_made(store):
    async def check():
        e, words = await Evening.of(store), f"I shout {RUDE} at the guard."
        line = await e.move(e.bo, "say", text=words)
        await e.table.move_bot(e.seat, line, TakeNotes(drawn=(), notes={"attempt": words}))
        await e.move(e.bo, "correct_line", entry=line, text="I wave.")
        await e.remove(line)

    asyncio.run(check())


@pytest.mark.parametrize("more", ["", " And so on." * 40])
def test_a_line_leaves_the_note_in_which_a_bot_quoted_it(store, more):
    async def check():
        e, words = await Evening.of(store), f"{RUDE}, Odile!{more}"
        line = await e.move(e.bo, "say", text=words)
        quoting = PinAs(key="own:Odile", kind="person", name="Odile", note=f"“{words[:240]}”")
        other = PinAs(key="foe", kind="person", name="Vane", note="He wants the map.")
        await e.table.move_bot(e.seat, line, quoting, other)
        await e.remove(line)
        assert [pin.note for pin in e.table.board(KEEPER)] == ["", "He wants the map."]

    asyncio.run(check())


def test_a_note_that_is_emptied_is_erased_from_every_chapter(store):
    async def check():
        e = await Evening.of(store)
        pin = await e.pin(e.bo, name="Odile", note=RUDE)
        await e.move(e.bo, "change_pin", pin=pin, note=f"{RUDE}!")
        await e.play_again(keep=True)
        await e.move(e.bo, "change_pin", pin=pin, note="")
        assert not await holds(store)
        assert [part.board[0].note for part in e.table.book(KEEPER).parts] == ["", ""]
        await e.opens_as_it_stands()

    asyncio.run(check())


def test_a_note_written_afresh_while_its_chapter_is_undone_is_there_after_the_redo(store):
    async def check():
        e = await Evening.of(store)
        pin = await e.pin(e.bo, name="Odile", note=RUDE)
        await e.play_again(keep=True)
        await e.move(e.ann, "undo")
        for note in ("", "My sister."):
            await e.move(e.bo, "change_pin", pin=pin, note=note)
        await e.move(e.ann, "redo")
        assert e.table.board(KEEPER)[0].note == "My sister."

    asyncio.run(check())


def test_a_pin_can_be_erased_after_its_game_has_been_left_or_undone(store):
    async def check():
        e = await Evening.of(store)
        _, cy = await e.table.sit("Cy", None)
        left, secret = await e.pin(e.bo, name=RUDE), await e.pin(e.ann, name=RUDE, secret=True)
        await e.play_again()
        undone = await e.pin(cy, name=RUDE)
        await e.move(e.ann, "undo")
        await e.move(e.ann, "play_again", game="stack")  # which Bo narrates
        for token, pin in ((cy, left), (e.bo, secret)):
            with pytest.raises(Refused, match="not on the board"):
                await e.move(token, "unpin", pin=pin)
        for token, pin in ((e.bo, left), (e.ann, secret), (cy, undone)):
            await e.move(token, "unpin", pin=pin)
        assert not await holds(store)
        assert not e.table.book(KEEPER).parts[0].board
        await e.opens_as_it_stands()

    asyncio.run(check())


def test_a_pack_that_is_replaced_or_removed_leaves_no_text_and_frees_its_room(store):
    async def check():
        e = await Evening.of(store)
        await add_pack(e.table, e.ann, f"# {RUDE}\n{PACK}")
        id = await add_pack(e.table, e.ann, f"# Mended\n{PACK}")
        assert not await holds(store)
        assert await holds(store, "Mended")
        await e.move(e.ann, "remove_pack", pack=id)
        assert not await holds(store, "Mended")
        assert e.table.draft().history.size.stored < len(PACK)
        await e.opens_as_it_stands()

    asyncio.run(check())


def test_a_full_story_can_still_be_rid_of_a_note_a_pack_and_the_model(store, monkeypatch):
    async def check():
        e = await Evening.of(store)
        pin, pack = (
            await e.pin(e.ann, name="Odile", note=RUDE),
            await add_pack(e.table, e.ann, PACK),
        )
        monkeypatch.setattr(limits, "MAX_MOVES", 0)
        await e.move(e.ann, "change_pin", pin=pin, note="", picture="", secret=True)
        await e.move(e.ann, "remove_pack", pack=pack)
        await e.move(e.ann, "use_model", on=False)
        with pytest.raises(Refused, match="is full"):
            await e.move(e.ann, "change_pin", pin=pin, note="More.")

    asyncio.run(check())


def test_a_removal_that_is_not_saved_erases_nothing(store, monkeypatch):
    async def check():
        e = await Evening.of(store)
        line = await e.move(e.bo, "say", text=RUDE)
        failing = log.update().values(body=log.c.body.op("||")(log.c.seq.op("no such")(1)))
        append = store.append
        monkeypatch.setattr(store, "append", lambda row, also: append(row, also=[*also, failing]))
        with pytest.raises(Unavailable):
            await e.move(e.ann, "remove_line", entry=line)
        assert RUDE in (await store.read(e.table.code))[-1].body

    asyncio.run(check())


@pytest.mark.slow
def test_a_long_read_by_someone_else_delays_the_wiping_but_not_the_removal(store):
    async def check():
        e = await Evening.of(store)
        line = await e.move(e.bo, "say", text=RUDE)
        with closing(sqlite3.connect(store.location, isolation_level=None)) as other:
            other.execute("BEGIN")
            other.execute("SELECT count(*) FROM log").fetchall()
            await e.move(e.ann, "remove_line", entry=line)
        async with asyncio.timeout(10):
            while await holds(store):
                await asyncio.sleep(0.02)

    asyncio.run(check())


def test_another_server_forgets_the_words_too_and_never_writes_them_back(postgres):
    async def check():
        e = await Evening.of(one, "destiny")
        first = await e.move(e.bo, **CREATE, name=RUDE)
        second = await e.move(e.bo, "describe", history="A sailor.")
        there = await Lobby(two, LIBRARY).find(e.table.code)
        await e.remove(first)
        await there.move(e.ann, {"type": "remove_line", "entry": second})
        assert not await holds(two)
        await e.table.catch_up()
        await e.opens_as_it_stands()
        assert there.seen_by(e.seat).view == e.table.seen_by(e.seat).view

    url = postgres.database()
    with (
        closing(open_store(url, serving=True)) as one,
        closing(open_store(url, serving=True)) as two,
    ):
        asyncio.run(check())


@pytest.mark.slow
def test_a_server_that_was_opening_the_table_meanwhile_keeps_no_copy(postgres, monkeypatch):
    monkeypatch.setattr(loading, "_PAGE", 4)

    async def check():
        e = await Evening.of(store, "destiny")
        first = await e.move(e.bo, **CREATE, name=RUDE)
        await e.move(e.bo, "describe", history="A sailor.")
        read = store.read

        async def read_and_remove(*place):
            monkeypatch.setattr(store, "read", read)
            rows = await read(*place)
            await e.remove(first)
            return rows

        monkeypatch.setattr(store, "read", read_and_remove)
        assert RUDE not in str((await loading.load_history(store, e.table.code, GAMES)).records)

    with closing(open_store(postgres.database(), serving=True)) as store:
        asyncio.run(check())


def test_what_format_1_only_marked_as_removed_is_erased_when_its_table_opens(tmp_path):
    async def check():
        found = 0
        for listed in await store.listing():
            before = await loading.load_history(store, listed.table, GAMES)
            await Lobby(store, LIBRARY).find(listed.table)
            after = await loading.load_history(store, listed.table, GAMES)
            assert (after.records, after.left_over) == (before.records, {})
            assert after.chapter.state == before.chapter.state
            found += len(before.left_over)
        assert found

    sample = Path(__file__).parents[2] / "samples/v1/facedown.sqlite"
    with closing(open_store(str(shutil.copy(sample, tmp_path)), serving=True)) as store:
        asyncio.run(check())


@pytest.mark.slow
def test_no_trace_is_left_however_sqlite_has_moved_its_rows_about(store):
    async def check():
        chance, standing = random.Random(1), []
        evenings = [await Evening.of(store) for _ in range(4)]
        for number in range(3000):
            e, words = chance.choice(evenings), f"<{number}>"
            text = words * chance.choice([1, 3, 10, 40, 150, 600])
            standing.append((e, await e.move(e.bo, "say", text=text), words))
            if chance.random() < 0.3:
                e, line, words = standing.pop(chance.randrange(len(standing)))
                await e.move(e.bo, "remove_line", entry=line)
                assert not await holds(store, words), number

    asyncio.run(check())
