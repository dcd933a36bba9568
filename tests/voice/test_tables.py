"""A model at a live table. The narrator's plan is a script, so that each test counts its calls."""

import asyncio
import time
from contextlib import closing

import pytest

from facedown import packs
from facedown.bots import stand_ins
from facedown.bots.plan import Plan
from facedown.engine.board import ChangePin, PinAs
from facedown.engine.improv.cue import Cue
from facedown.engine.improv.scene import Step
from facedown.games import GAMES
from facedown.settings import Settings
from facedown.storage import open_store
from facedown.tables.events import LanguageSet
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.story.reader import SPECTATOR
from facedown.voice import Speaker
from facedown.voice import model as calling
from tests.support.model import KEY, completion, error
from tests.support.server import PATIENCE


async def until(check):
    async with asyncio.timeout(PATIENCE):
        while not check():
            await asyncio.sleep(0.002)


class Stage:
    """One server's lobby, bots and voice. Ann hosts and plays STACK, with Bo and a bot as GM."""

    def __init__(self, store, settings):
        self.lobby = Lobby(store, Library(games=GAMES, packs=packs.built_in()))
        self.bots = stand_ins.StandIns(0, Speaker(Settings(**settings), self.lobby))
        self.lobby.observers.append(self.bots.on_change)

    async def open(self, role="player", bots=("gm",)):
        game = GAMES["stack"]
        table, self.ann, self.token = await self.lobby.open(game, game.options(), "Ann", role, bots)
        self.table, self.gm, table.script = table, table.room.seats[-1], []
        self.bo, self.bos_token = await table.sit("Bo", "player")

    async def move(self, type, **fields):
        await self.table.move(self.token, {"type": type, **fields})

    def cue(self, say, **more):
        self.table.script.append(Step(say=say, **more))
        self.bots.on_change(self.table)

    async def tell(self, say="The door opens.", **more):
        self.cue(say, **more)
        return await self.told()

    async def told(self):
        await until(lambda: len(lines(self.table)) == len(self.table.script))
        return lines(self.table)[-1]

    async def offer(self):
        await self.table.move(self.token, self.table.seen_by(self.ann).game_offers[0].move)


def lines(table):
    entries = table.story(SPECTATOR).page(limit=200).entries
    return [entry for entry in entries if entry.stand_in and entry.text]


def scripted(table):
    for step in getattr(table, "script", [])[len(lines(table)) :]:
        return Plan(seat=next(iter(table.room.stand_ins)), step=step, drawn=())
    return None


@pytest.fixture
def play(tmp_path, model, monkeypatch):
    monkeypatch.setattr(stand_ins, "_next_plan", scripted)
    monkeypatch.setattr(stand_ins, "_awake", lambda table: not table.room.paused)

    def play(test, **settings):
        async def run(store):
            stage = Stage(store, model.settings | {"narrator_wait": 600} | settings)
            await stage.open()
            try:
                await test(stage)
            finally:
                await stage.bots.rest()

        with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
            asyncio.run(run(store))

    return play


def test_a_line_is_stored_once_and_keeps_its_bracketed_rules(play, model, tmp_path):
    async def test(stage):
        line = await stage.tell("The door opens.\n(Keep a spade for the end.)")
        assert (line.text, line.model) == (f"{model.written[0]}\n(Keep a spade for the end.)", True)
        assert "spade" not in model.prompts[0]
        stored = "".join(row.body for row in await stage.lobby.store.read(stage.table.code))
        assert (stored.count(model.written[0]), stored.count("The door opens")) == (1, 0)

    play(test)
    assert not any(KEY.encode() in file.read_bytes() for file in tmp_path.glob("*.db*"))


def test_the_prompt_holds_what_is_public_and_the_one_pin_being_revealed(play, model):
    async def test(stage):
        secrets = [
            PinAs(key=key, kind="person", name=key, note=f"{key} is a spy", secret=True)
            for key in ("Vesper", "Quill")
        ]
        await stage.tell(board=tuple(secrets), cue=Cue(moment="opening", changes=("Quill",)))
        await stage.table.note(lambda draft: draft.emit(LanguageSet(language="ja")))
        await stage.move("describe", name="Mara", occupation="ferry pilot")
        await stage.move("pin", kind="person", name="Odile", note="my sister")
        await stage.move("say", text="I search the cellar.")
        await stage.move("say", text="To the GM alone.", to=[stage.gm])
        await stage.move("say", text="To Bo alone.", to=[stage.bo])
        await stage.move("say", text="Pizza, anyone?", aside=True)
        await stage.move("say", text="Taken back.")
        await stage.move("remove_line", entry=stage.table.version)
        await stage.tell("A mask slips.", board=(ChangePin(pin="Vesper", secret=False),))

    play(test)
    for public in ("Japanese", "Mara, ferry pilot", "my sister", "the cellar", "Vesper is a spy"):
        assert public in model.prompts[1]
    for private in ("Quill", "alone", "Pizza", "Taken back", " of spades", " of hearts"):
        assert private not in "".join(model.prompts)
    assert "Vesper" not in model.prompts[0]


def test_people_talk_while_it_writes_and_no_call_is_wasted(play, model):
    async def test(stage):
        model.awake.clear()
        stage.cue("The door opens.")
        await until(lambda: model.calls)
        assert stage.table.writing == {stage.gm}
        await stage.move("say", text="Pizza?", aside=True)
        await stage.move("say", text="I wait.")
        await stage.offer()  # which leaves the same to be told
        model.awake.set()
        assert (await stage.told()).text == model.written[0]
        assert (len(model.calls), stage.table.writing) == (1, set())

    play(test)


@pytest.mark.parametrize("change", ["undo", "remove_line", "use_model"])
def test_a_reply_is_dropped_if_something_is_taken_back_meanwhile(play, model, change):
    async def test(stage):
        await stage.offer()
        await stage.move("say", text="A line too far.")
        model.awake.clear()
        stage.cue("The door opens.")
        await until(lambda: model.calls)
        await stage.move(change, **{"entry": stage.table.version} if "line" in change else {})
        model.awake.set()
        fresh = "The door opens." if change == "use_model" else "Retelling 2"
        assert (await stage.told()).text.startswith(fresh)

    play(test)


def test_a_table_that_outruns_the_model_or_skips_the_wait_hears_the_pack(play, model):
    async def test(stage):
        model.awake.clear()
        stage.cue("First.")
        for calls, instead in ((1, "Second."), (2, "Third.")):
            await until(lambda: len(model.calls) == calls)  # noqa: B023
            stage.table.script[-1] = Step(say=instead)
            await stage.move("describe", name=instead)
        assert (await stage.told()).text == "Third."
        stage.cue("Fourth.")
        await until(lambda: len(model.calls) == 3)
        await stage.move("skip_wait")
        assert (await stage.told()).text == "Fourth."

    play(test)


def test_an_unusable_reply_gives_way_to_the_pack_and_five_give_the_model_a_rest(play, model):
    async def test(stage):
        said = (await stage.tell()).text
        model.replies += [completion(""), completion("It op", "length"), completion(said)]
        model.replies += [completion("<b>It opens.</b>"), error(400)]
        for _ in range(6):
            line = await stage.tell()
            assert (line.text, line.model) == ("The door opens.", False)
        assert len(model.calls) == 6

    play(test)


@pytest.mark.parametrize("trouble", ["hangs", "fails"])
def test_a_model_that_is_down_costs_one_wait_and_is_used_once_it_is_back(
    play, model, monkeypatch, caplog, trouble
):
    async def test(stage):
        if trouble == "hangs":
            model.awake.clear()
        else:
            model.replies.append(error(500, KEY))
        assert [(await stage.tell()).model for _ in range(4)] == [False] * 4
        assert len(model.calls) <= 1
        assert len(caplog.records) == 1
        assert KEY not in caplog.text

        model.awake.clear()
        voice = stage.bots._voice
        voice._model._settings.narrator_wait, voice._model._next_trial = PATIENCE, 0
        assert not (await stage.tell()).model  # though the trial that it set off still hangs
        model.awake.set()
        await until(lambda: "is back" in caplog.text)
        assert (await stage.tell()).model

    monkeypatch.setattr(calling, "FIRST_REST", 1000)
    play(test, narrator_wait=0.1 if trouble == "hangs" else PATIENCE)


def test_calls_are_capped_by_table_and_in_all_through_a_restart_until_tomorrow(
    play, model, monkeypatch
):
    def expecting(*voiced):
        async def test(stage):
            assert tuple([(await stage.tell()).model for _ in voiced]) == voiced
            await stage.table.delete(stage.token)

        play(test, narrator_table_calls=2, narrator_calls=3)

    expecting(True, True, False)
    expecting(True, False)
    assert len(model.calls) == 3
    monkeypatch.setattr(calling, "_DAY", time.time() / 1_000_000)
    expecting(True)


def test_only_the_host_turns_it_off_and_then_nothing_is_sent(play, model):
    async def test(stage):
        with pytest.raises(Exception, match="Only the host"):
            await stage.table.move(stage.bos_token, {"type": "use_model"})
        await stage.move("use_model")
        assert not (await stage.tell()).model
        assert model.calls == []
        await stage.move("use_model", on=True)
        assert (await stage.tell()).model

    play(test)


def test_an_idea_is_the_packs_until_the_models_comes_and_stays_away_if_put_away(play, model):
    async def test(stage):
        await stage.open("gm", ())
        table = stage.table

        async def ask(then=None):
            model.awake.clear()
            calls = len(model.calls)
            await stage.move("ask_idea", kind="obstacle")
            plain = table.seen_by(stage.ann).idea
            assert table.writing == {stage.ann}
            await until(lambda: len(model.calls) > calls)
            if then:
                await stage.move(then)
            model.awake.set()
            await until(lambda: not table.writing)
            return plain, table.seen_by(stage.ann).idea

        plain, idea = await ask()
        assert (idea.parts, idea.model) == ({**plain.parts, "text": model.written[0]}, True)
        assert table.seen_by(stage.bo).idea is None
        assert (await ask(then="drop_idea"))[1] is None
        model.replies.append(completion(""))
        plain, idea = await ask()
        assert idea == plain

        await stage.move("pin", kind="thing", name="e", secret=True)  # which any idea names
        await stage.move("ask_idea", kind="obstacle")
        assert not table.writing

    play(test)
