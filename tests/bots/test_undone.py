"""A bot's narration goes with the move that it told."""

import asyncio
import random
from contextlib import closing

import pytest

from facedown import packs
from facedown.bots import stand_ins
from facedown.engine.dealer import FairDealer
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.story.reader import SPECTATOR
from tests.support.driver import choose


async def let_bots_play(table):
    while plan := stand_ins._next_plan(table):
        await table.move_bot(plan.seat, table.version, *stand_ins._moves(plan))


def book(table):
    return [each.line.text for each in table.book(SPECTATOR).parts[0].passages if each.line]


@pytest.mark.parametrize("game", ["stack", "destiny"])
def test_an_undone_finale_takes_its_ending_along_and_is_told_afresh(game, tmp_path):
    game, chance = GAMES[game], random.Random(3)

    async def play(store):
        lobby = Lobby(store, Library(games=GAMES, packs=packs.built_in()), FairDealer(chance))
        table, ann, token = await lobby.open(
            game, game.options(), "Ann", "player", [game.narrator.id]
        )

        async def play_out():
            await let_bots_play(table)
            while due := [offer for offer in table.seen_by(ann).game_offers if offer.due]:
                before = book(table)
                await table.move(token, choose(game, due[0], chance))
                last = table.version
                await let_bots_play(table)
            assert table.seen_by(None).view.status == "over"
            return before, last

        async def undo_to(entry):
            while table.seen_by(ann).undoable >= entry:
                await table.move(token, {"type": "undo"})

        before, finale = await play_out()
        whole, notes = book(table), table.scene(table.room.seats[1]).notes
        assert len(whole) >= len(before) + 2  # the result, and the ending

        await undo_to(finale)
        assert book(table) == before
        while table.seen_by(ann).redoable:
            await table.move(token, {"type": "redo"})
        assert (book(table), table.scene(table.room.seats[1]).notes) == (whole, notes)

        await undo_to(finale)
        await play_out()
        assert book(table)[: len(before)] == before
        assert len(book(table)) >= len(before) + 2

    with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
        asyncio.run(play(store))
