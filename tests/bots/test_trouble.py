"""A stand-in that cannot move keeps trying, and does not fill the log."""

import asyncio
from contextlib import closing

import pytest

from facedown import packs
from facedown.bots import stand_ins
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.games import GAMES
from facedown.storage import Corrupt, Unavailable, open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby


@pytest.mark.parametrize(
    ("trouble", "warnings"),
    [(Unavailable("Full."), 0), (Corrupt(), 0), (Refused("story_full", _("Full.")), 1)],
)
def test_a_stand_in_tries_until_it_can_move_and_warns_at_most_once(
    tmp_path, monkeypatch, caplog, trouble, warnings
):
    monkeypatch.setattr(stand_ins, "_RETRY", 0)
    monkeypatch.setattr(stand_ins, "_awake", lambda table: True)

    async def play(store):
        lobby, game = Lobby(store, Library(games=GAMES, packs=packs.built_in())), GAMES["stack"]
        table, *_seat = await lobby.open(game, game.options(), "Ann", "player", ["gm"])
        troubles, append, moved = [trouble] * 4, store.append, asyncio.Event()

        async def reluctantly(*rows, **more):
            if troubles:
                raise troubles.pop()
            await append(*rows, **more)
            moved.set()

        store.append = reluctantly
        bots = stand_ins.StandIns(pace=0)
        bots.on_change(table)
        await asyncio.wait_for(moved.wait(), 30)
        await bots.rest()

    with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
        asyncio.run(play(store))
    assert len(caplog.records) == warnings
