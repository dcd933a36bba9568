"""Kills a busy server again and again, and checks each table against what it was told."""

import asyncio
import random
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

import httpx

from facedown.games import GAMES
from facedown.storage import open_store
from tests.support.party import Party
from tests.support.server import Server, eventually

_MOVES_A_LIFE = 2000


class Witness:
    """Makes one table's moves, one at a time, so it knows exactly what the log must hold."""

    def __init__(self, party, chance):
        self.party = party
        self.chance = party.chance = chance
        self.first = party.version
        self.acknowledged = []
        self.in_flight = None
        self.landed_unheard = 0

    @property
    def version(self):
        return self.first + len(self.acknowledged)

    def play_until_the_server_dies(self):
        with suppress(httpx.TransportError):
            for _ in range(_MOVES_A_LIFE):
                key = f"move-{len(self.acknowledged)}"
                line = ("Bo", {"type": "say", "text": key})
                name, move = self.party.any_move() if self.chance.random() < 0.3 else line
                self.in_flight = (name, move, key)
                self._send()

    def carry_on(self):
        found = self.party.version
        assert found >= self.version, "An acknowledged move was lost."
        assert found <= self.version + bool(self.in_flight), "A move was made that nobody sent."
        self.landed_unheard += found - self.version
        if self.in_flight:
            self._send()
        for repeated in self.acknowledged[-2:]:
            assert self.party.move(*repeated)["version"] == self.version, "A move was made twice."

    def audit(self, store):
        rows = asyncio.run(store.read(self.party.code, self.first + 1))
        assert [row.request for row in rows] == [key for *_, key in self.acknowledged]

    def _send(self):
        assert self.party.move(*self.in_flight)["version"] == self.version + 1
        self.acknowledged.append(self.in_flight)
        self.in_flight = None


def crash(database, kills, seed=0):
    """Return how many moves were acknowledged, and how many were stored just before a kill."""
    chance = random.Random(seed)

    def made():
        return sum(len(witness.acknowledged) for witness in witnesses)

    with Server(database) as server, ThreadPoolExecutor(2 * len(GAMES)) as threads:
        witnesses = [
            Witness(Party.gather(server, game), random.Random(chance.random()))
            for game in [*GAMES] * 2
        ]
        for _ in range(kills):
            enough = made() + 10
            playing = [threads.submit(each.play_until_the_server_dies) for each in witnesses]
            try:
                eventually(lambda enough=enough: made() >= enough)
                time.sleep(chance.uniform(0, 0.3))
            finally:
                server.kill()
                for each in playing:
                    each.result()
            server.start()
            for witness in witnesses:
                witness.carry_on()
    with closing(open_store(str(database), serving=False)) as store:
        for witness in witnesses:
            witness.audit(store)
    return made(), sum(witness.landed_unheard for witness in witnesses)


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 100
    with tempfile.TemporaryDirectory() as folder:
        moves, unheard = crash(Path(folder) / "facedown.sqlite", kills, seed=None)
    print(f"{kills} kills, {moves:,} acknowledged moves: none lost, none made twice.")
    print(f"{unheard} moves were stored but not yet answered at a kill, and were sent again.")
