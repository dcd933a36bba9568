"""The board: who may pin, change and see what, and what becomes of it."""

import asyncio
import random
from contextlib import closing
from types import SimpleNamespace

import pytest

from facedown import packs
from facedown.engine import board
from facedown.engine.board import ChangePin, PinAs, Unpin, keyed
from facedown.engine.dealer import FairDealer
from facedown.engine.errors import Malformed, Refused
from facedown.engine.words import plainly
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.log import saved
from facedown.tables.log.history import History
from facedown.tables.moves import Say
from facedown.tables.story.reader import KEEPER, Reader, read_board

LIBRARY = Library(games=GAMES, packs=packs.built_in())


class Sitter:
    def __init__(self, run, table, seat, token):
        self.run, self.table, self.seat, self.token = run, table, seat, token

    @property
    def pins(self):
        return {pin.name: pin for pin in self.table.seen_by(self.seat).board.pins}

    def move(self, type, **fields):
        return self.run(self.table.move(self.token, {"type": type, **fields}))

    def pin(self, name, kind="person", **fields):
        self.move("pin", kind=kind, name=name, **fields)
        return self.table.seen_by(self.seat).board.pins[-1].pin

    def refused(self, type, **fields):
        version = self.table.version
        with pytest.raises(Refused) as refusal:
            self.move(type, **fields)
        assert self.table.version == version
        return refusal.value.code, refusal.value.message

    def as_a_bot(self, *moves):
        self.run(self.table.move_bot(self.seat, self.table.version, Say(text="And then."), *moves))


@pytest.fixture
def at(tmp_path):
    """Ann hosts and plays, Gil narrates, and Bo plays."""
    database = tmp_path / "facedown.db"
    with closing(open_store(str(database), serving=True)) as store, asyncio.Runner() as runner:
        run, game = runner.run, GAMES["stack"]
        lobby = Lobby(store, LIBRARY, FairDealer(random.Random(1)))
        table, *admission = run(lobby.open(game, game.options(), "Ann", "player"))
        yield SimpleNamespace(
            ann=Sitter(run, table, *admission),
            gil=Sitter(run, table, *run(table.sit("Gil", "gm"))),
            bo=Sitter(run, table, *run(table.sit("Bo", "player"))),
            table=table,
            reopened=lambda: run(Lobby(store, LIBRARY).find(table.code)),
            on_disk=lambda: b"".join(file.read_bytes() for file in tmp_path.glob("facedown.db*")),
        )


def test_people_change_their_own_pins_and_the_narrator_any_and_the_host_may_unpin(at):
    pin = at.bo.pin("  Odile \t Roux ", note="My sister.")
    at.bo.move("change_pin", pin=pin, settled=True)
    assert at.ann.refused("change_pin", pin=pin, name="Nobody")[0] == "not_yours"
    assert at.bo.refused("unpin", pin=at.ann.pin("The docks"))[0] == "not_yours"
    assert at.ann.pins["Odile Roux"].note == "My sister."
    at.gil.move("change_pin", pin=pin, name="Odile", note="")
    assert (at.bo.pins["Odile"].note, at.bo.pins["Odile"].settled) == ("", True)
    at.ann.move("unpin", pin=pin)
    assert list(at.bo.pins) == ["The docks"]


def test_a_clock_ticks_up_to_its_size_and_the_same_tick_twice_counts_once(at):
    clock = at.bo.pin("Dawn", "clock")
    assert at.bo.move("change_pin", pin=clock, ticks=4).changed
    assert not at.bo.move("change_pin", pin=clock, ticks=4).changed
    assert at.bo.refused("change_pin", pin=clock, ticks=5)[0] == "clock_full"
    assert at.bo.refused("change_pin", pin=at.bo.pin("Odile"), ticks=1)[0] == "not_a_clock"
    at.bo.move("change_pin", pin=clock, ticks=0)
    assert (at.ann.pins["Dawn"].ticks, at.ann.pins["Dawn"].size) == (0, 4)


@pytest.mark.parametrize(
    "wrong", [{"name": " "}, {"name": "x" * 201}, {"kind": "dog"}, {"size": 25}, {"key": "foe"}]
)
def test_a_pin_that_makes_no_sense_is_refused_by_the_name_of_its_field(wrong):
    with pytest.raises(Malformed, match=next(iter(wrong))):
        GAMES["stack"].read_move({"type": "pin", "kind": "clock", "name": "A"} | wrong, board.MOVES)


def test_to_all_but_the_narrator_a_secret_pin_is_one_that_is_not_there(at):
    secret = at.gil.pin("The traitor", secret=True)
    assert at.ann.pins == at.bo.pins == {}
    for move in ("change_pin", "unpin"):
        assert at.ann.refused(move, pin=secret) == at.ann.refused(move, pin="nothing")
    assert at.ann.refused("pin", kind="thing", name="Mine", secret=True)[0] == "not_narrator"
    at.gil.move("change_pin", pin=secret, secret=False)
    assert list(at.bo.pins) == ["The traitor"]


def test_secret_pins_go_with_the_narrators_role_and_into_a_saved_table(at):
    at.gil.pin("The traitor", secret=True)
    at.gil.move("hand_over", to=at.bo.seat)
    assert (list(at.bo.pins), at.gil.pins) == (["The traitor"], {})
    loaded = History(GAMES)
    loaded.read(saved.load(saved.save(at.table._history), GAMES).rows)
    for reader in (KEEPER, Reader(seat=at.bo.seat)):
        assert read_board(loaded.chapter, reader) == (*at.bo.pins.values(),)
    assert read_board(loaded.chapter, Reader(seat=at.gil.seat)) == ()


def test_secret_pins_take_no_room_from_public_ones(at, monkeypatch):
    monkeypatch.setattr(board, "MAX_PINS", 1)
    secret, public = at.gil.pin("The traitor", secret=True), at.bo.pin("Odile")
    assert at.bo.refused("pin", kind="place", name="More")[0] == "board_full"
    assert at.gil.refused("change_pin", pin=secret, secret=False)[0] == "board_full"
    at.bo.move("unpin", pin=public)
    at.gil.move("change_pin", pin=secret, secret=False)


def test_a_bot_finds_its_pins_by_key_and_passes_over_one_that_has_gone(at):
    foe = PinAs(key="foe", kind="clock", name="The foe", size=3)
    at.gil.as_a_bot(foe, ChangePin(pin="lost", settled=True), ChangePin(pin="foe", ticks=2))
    assert keyed(at.table.scene(at.gil.seat).board, "foe").ticks == 2
    assert at.ann.refused("unpin", pin="foe")[0] == "no_such_pin"


def test_undo_winds_back_what_bots_did_to_the_board_and_nothing_that_people_did(at):
    at.gil.as_a_bot(PinAs(key="map", kind="thing", name="The map"))
    at.gil.move("set_premise", title="The Salt Road")
    at.gil.as_a_bot(Unpin(pin="map"), PinAs(key="foe", kind="person", name="The foe"))
    at.bo.pin("Odile")
    at.ann.move("undo")
    assert list(at.bo.pins) == ["The map", "Odile"]
    assert at.reopened().seen_by(None).board.pins == (*at.bo.pins.values(),)
    at.ann.move("redo")
    assert list(at.bo.pins) == ["The foe", "Odile"]


def test_unpinning_erases_every_wording_from_the_database_and_from_earlier_chapters(at):
    size = at.table._history.size.characters
    pin = at.bo.pin("Spiders", note="Hairy ones")
    at.bo.move("change_pin", pin=pin, name="Arachnids", note="Leggy ones")
    assert at.table._history.size.characters > size
    at.gil.move("end")
    at.gil.move("play_again", game="stack", keep=True)
    assert b"Hairy ones" in at.on_disk()
    at.bo.move("unpin", pin=pin)
    for words in (b"Spiders", b"Hairy ones", b"Arachnids", b"Leggy ones"):
        assert words not in at.on_disk() + saved.save(at.table._history)
    for history in (at.table._history, at.reopened()._history):
        assert [read_board(chapter, KEEPER) for chapter in history.chapters] == [(), ()]
        assert history.size.characters == size


def test_a_game_with_no_objective_has_the_oldest_open_public_thread_for_one(at):
    at.gil.pin("Who is the traitor?", "thread", secret=True)
    first, _ = at.bo.pin("Find Odile", "thread"), at.bo.pin("Get home", "thread")
    assert at.table.seen_by(at.gil.seat).objective == "Find Odile"
    at.bo.move("change_pin", pin=first, settled=True)
    assert at.table.seen_by(None).objective == "Get home"
    at.gil.move("set_premise", objective="Steal the ledger")
    assert at.table.seen_by(None).objective == "Steal the ledger"


def test_a_revealed_pin_is_the_newest_and_does_not_displace_the_objective(at):
    secret = at.gil.pin("The sheriff is the traitor", "thread", secret=True)
    at.gil.pin("Find the silver", "thread")
    at.gil.move("change_pin", pin=secret, secret=False)
    for table in (at.table, at.reopened()):
        assert table.seen_by(None).board.pins[-1].pin == secret
        assert table.seen_by(None).objective == "Find the silver"


def test_the_story_tells_of_a_reveal_until_the_pin_is_erased(at):
    def told(table):
        entry = table.story(Reader()).entry(revealed)
        return [plainly(told.words, table.room.names) for told in entry.told]

    secret = at.gil.pin("The traitor", secret=True)
    at.gil.move("change_pin", pin=secret, name="The mole", secret=False)
    revealed = at.table.version
    at.gil.move("change_pin", pin=secret, name="Still hidden", secret=True)
    assert told(at.table) == told(at.reopened()) == ["Gil reveals “The mole”."]
    before = at.table.version
    at.gil.move("unpin", pin=secret)
    for table in (at.table, at.reopened()):
        assert [(e.id, e.empty) for e in table.story(Reader()).since(before)] == [(revealed, True)]
    assert b"The mole" not in at.on_disk()
