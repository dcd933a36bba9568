"""A snapshot only saves time: with it, without it or with a bad one, a game is the same."""

import asyncio
import random

import pytest

from facedown.engine.dealer import FairDealer
from facedown.games import GAMES
from facedown.storage import open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.log.history import History
from facedown.tables.story.reader import SPECTATOR


async def long_game(store, game, chance):
    """Moves with text, with undoing and rewording on both sides of each snapshot.

    Returns the game and its rows twice: before and after its first line is removed.
    """
    lobby = Lobby(store, Library(games=GAMES, packs={}), FairDealer(chance))
    table, host, token = await lobby.open(game, game.options(), "Ada", None)
    tokens = {host: token} | dict([await table.sit(name, None) for name in ("Bo", "Cy")])
    for number in range(450):
        offers = [(s, o) for s in tokens for o in table.seen_by(s).game_offers]
        if game.id == "adventure" and number % 2:  # so that the pack lasts
            offers = [(s, o) for s, o in offers if o.move.type != "draw"] or offers
        seat, offer = chance.choice(offers) if offers else (host, None)
        move = offer.move.model_dump() if offer else {"type": "undo"}
        if "text" in move:
            move["text"] = f"Line {number}"
        await table.move(tokens[seat], move)
        if "text" in move and chance.random() < 0.1:
            await table.move(token, {"type": "remove_line", "entry": table.version})
        if chance.random() < 0.1 and (lines := lines_of(table, 150)):
            line = chance.choice(lines)
            correction = {"type": "correct_line", "entry": line.id, "text": f"Wording {number}"}
            await table.move(tokens[line.seat], correction)
        while table.seen_by(host).undoable and chance.random() < 0.2:
            await table.move(token, {"type": "undo"})
    before = table.draft().state, await store.read(table.code)
    await table.move(token, {"type": "remove_line", "entry": lines_of(table, 2000)[0].id})
    return before, (table.draft().state, await store.read(table.code))


def lines_of(table, entries):
    return [entry for entry in table.story(SPECTATOR).page(limit=entries).entries if entry.text]


def opened(rows):
    history = History(GAMES)
    history.read(rows)
    return history.chapter.state


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_opens_the_same_whatever_has_become_of_its_snapshots(game, tmp_path):
    store = open_store(str(tmp_path / "facedown.db"), serving=True)
    try:
        (live, rows), (erased, rewritten) = asyncio.run(long_game(store, game, random.Random(1)))
    finally:
        store.close()
    assert sum(row.snapshot is not None for row in rows) >= 2
    assert opened(rows) == live
    assert not any(row.snapshot for row in rewritten), "They might hold the removed words."
    assert opened(rewritten) == erased
    for spoil in (lambda _: None, lambda text: text[:-9], lambda text: "00000000" + text[8:]):
        assert (
            opened([row._replace(snapshot=row.snapshot and spoil(row.snapshot)) for row in rows])
            == live
        )
