"""Adds a long game of STACK to a database, and prints its seats and its old proposal as JSON.

It is really played, but in memory, and written in one go.
"""

import asyncio
import json
import random
import sys
from collections.abc import Sequence
from contextlib import closing
from typing import Any, cast

from facedown import packs
from facedown.engine.base import Offer, Seat
from facedown.games import GAMES
from facedown.storage import Row, Store, open_store
from facedown.tables.library import Library
from facedown.tables.lobby import Lobby
from facedown.tables.table import Table

LINE = "The rope bridge sways over the gorge, and something below has noticed the lantern."
ANSWERS = ("place", "act", "resist", "settle")


class Memory:
    """As much of a store as one table's moves need."""

    shared = False

    def __init__(self) -> None:
        self.rows: list[Row] = []

    async def append(self, *rows: Row, also: object = ()) -> None:
        self.rows += rows


def offered(table: Table, seats: Sequence[Seat], *kinds: str) -> tuple[Seat, Offer] | None:
    offers = ((seat, offer) for seat in seats for offer in table.seen_by(seat).game_offers)
    return next(((seat, offer) for seat, offer in offers if offer.move.type in kinds), None)


def next_move(table: Table, gm: Seat, idler: Seat) -> tuple[Seat, dict[str, Any]]:
    """One contest after another, and never for the idler, whose proposal stays unanswered."""
    found = (
        offered(table, table.seen_by(None).view.waiting_on, *ANSWERS)
        or offered(table, [gm], "deal_in")
        or offered(table, [gm], "call_resist")
    )
    assert found, "No seat was offered a way to go on with the game."
    seat, offer = found
    move, choices = offer.move.model_dump(), offer.choices or {}
    if stats := choices.get("stat"):
        move["stat"] = random.choice(stats)
    if players := [player for player in choices.get("players", ()) if player != idler]:
        move |= {"players": [random.choice(players)], "text": LINE}
    return seat, move


async def write(database: str, moves: int) -> dict[str, Any]:
    memory, game = Memory(), GAMES["stack"]
    lobby = Lobby(cast(Store, memory), Library(games=GAMES, packs=packs.built_in()))
    table, gm, token = await lobby.open(game, game.options(), "Asha", None)
    tokens = {gm: token} | dict([await table.sit(name, None) for name in ("Bram", "Cleo", "Dev")])
    idler, tokens[idler] = await table.sit("Elif", None)
    while placing := offered(table, [idler], "place"):
        await table.move(tokens[idler], placing[1].move)
    await table.move(tokens[idler], {"type": "propose", "text": "I try the door."})
    proposal = table.version
    while table.version < moves:
        seat, move = next_move(table, gm, idler)
        await table.move(tokens[seat], move)
    with closing(open_store(database, serving=True)) as store:
        await store.append(*memory.rows)
    party = [{"table": table.code, "token": token} for token in tokens.values()]
    return {"party": party, "proposal": proposal}


if __name__ == "__main__":
    print(json.dumps(asyncio.run(write(sys.argv[1], int(sys.argv[2])))))
