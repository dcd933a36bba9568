"""One person and a bot narrator: what is proposed, pinned, undone and carried on."""

import asyncio
import random
import re
from contextlib import closing
from pathlib import Path

import pytest

from facedown import packs
from facedown.bots import stand_ins
from facedown.engine.dealer import FairDealer
from facedown.engine.improv.planning.memory import recall
from facedown.games import GAMES
from facedown.packs.reader import read_text
from facedown.storage import open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.story.reader import SPECTATOR
from tests.support.driver import choose

MANUAL = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
FETE = read_text(re.findall(r"(?s)```toml\n(.*?)```", MANUAL)[0])
CRIME = packs.built_in()["crime"]


class Solo:
    def __init__(self, game, table, seat, token, chance):
        self.game, self.table, self.seat, self.token, self.chance = game, table, seat, token, chance

    @property
    def scene(self):
        return self.table.scene(self.table.room.seats[1])

    @property
    def trial(self):
        return recall(self.scene.notes).trial

    @property
    def said(self):
        entries = self.table.story(SPECTATOR).page(limit=1000).entries
        return [
            entry.text for entry in entries if entry.stand_in and entry.text and not entry.undone
        ]

    async def move(self, move):
        table = self.table
        await table.move(self.token, move)
        while not table.seen_by(self.seat).way_offers and (plan := stand_ins._next_plan(table)):
            await table.move_bot(plan.seat, table.version, *stand_ins._moves(plan))

    async def play(self, until=lambda: False):
        await self.move({"type": "say", "text": "Ready."})
        while not until() and (seen := self.table.seen_by(self.seat)).view.status != "over":
            if seen.way_offers:
                await self.move({"type": "choose_way", "way": 1})
            else:
                due = next(offer for offer in seen.game_offers if offer.due)
                await self.move(choose(self.game, due, self.chance))


@pytest.fixture(params=["stack", "destiny"])
def solo(request, tmp_path):
    game, chance = GAMES[request.param], random.Random(3)

    def run(play, pack=CRIME):
        async def at_a_table(store):
            lobby = Lobby(store, Library(games=GAMES, packs={"one": pack}), FairDealer(chance))
            opened = await lobby.open(game, game.options(), "Ann", "player", [game.narrator.id])
            await play(Solo(game, *opened, chance))

        with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
            asyncio.run(at_a_table(store))

    return run


def test_a_proposal_is_said_back_and_whom_it_names_returns_even_in_the_next_chapter(solo):
    async def play(ann):
        await ann.play(until=lambda: ann.trial)
        await ann.move({"type": "propose", "text": "I search the cellar for my sister Odile"})
        await ann.play()
        first, *later = [line for line in ann.said if "Odile" in line]
        assert first.startswith("You search the cellar for your sister Odile.")
        assert len(later) >= 3
        assert "Odile" in ann.said[-1]

        told, foe = len(ann.said), recall(ann.scene.notes).plot.foe
        await ann.move({"type": "play_again", "game": ann.game.id, "keep": True})
        await ann.play()
        assert recall(ann.scene.notes).plot.foe != foe
        assert any("Odile" in line for line in ann.said[told:-1])
        assert [pin.kind for pin in ann.scene.board if pin.name == "Odile"] == ["person"]

    solo(play)


def test_a_proposal_dodges_neither_a_resistance_nor_the_finale(solo):
    async def play(ann):
        for is_due in (lambda: ann.trial.perilous, lambda: ann.trial.final):
            await ann.play(until=lambda due=is_due: ann.trial and not ann.trial.told and due())
            before = ann.trial
            await ann.move({"type": "propose", "text": "I go home instead."})
            assert (ann.trial.number, ann.trial.failure) == (before.number, before.failure)
            assert ann.table.seen_by(None).view.players[ann.seat].proposal is None
        await ann.play()
        assert sum(line.startswith("You go home instead.") for line in ann.said) == 2

    solo(play, FETE.model_copy(update={"grammar": CRIME.grammar}))


def test_an_adventure_plays_each_scene_once_in_order_and_pins_its_cast(solo):
    scenes = [
        FETE.scenes[0].model_validate(
            {
                "situation": f"The vicar, {n}.",
                "success": f"Won {n}.",
                "failure": f"Lost {n}.",
                "suit": "social",
            }
        )
        for n in range(9)
    ]

    async def play(ann):
        await ann.play()
        assert re.findall(r"vicar, (\d)", " ".join(ann.said)) == list("012345678")
        assert "The vicar" in [pin.name for pin in ann.scene.board]

    solo(play, FETE.model_copy(update={"scenes": tuple(scenes)}))


def test_undoing_an_answer_winds_back_the_board_and_the_plot(solo):
    async def play(ann):
        await ann.play(until=lambda: ann.trial)
        before = ann.scene.board, recall(ann.scene.notes).beats, ann.said
        version = ann.table.version
        await ann.play(until=lambda: recall(ann.scene.notes).beats)
        assert ann.scene.board != before[0]
        while (ann.table.seen_by(ann.seat).undoable or 0) > version:
            await ann.table.move(ann.token, {"type": "undo"})
        assert (ann.scene.board, recall(ann.scene.notes).beats, ann.said) == before
        await ann.play(until=lambda: recall(ann.scene.notes).beats)
        assert recall(ann.scene.notes).beats == 1, "Answered again, it counts once."
        assert len(ann.said) > len(before[2]), "It is told again."

    solo(play)
