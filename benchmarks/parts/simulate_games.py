"""Plays each game with stand-ins for so many seconds, and prints its moves a second as JSON.

Earlier commits run it too, so it uses only what the first release has.
"""

import json
import random
import sys
import time

from facedown import packs
from facedown.bots.simulation import Simulation
from facedown.engine.game import AnyGame
from facedown.games import GAMES


def moves_a_second(game: AnyGame, seconds: float) -> float:
    assert game.improv is not None
    fitting = [pack for pack in packs.built_in().values() if isinstance(pack, game.improv.pack)]
    options, chance = game.read_options({}), random.Random(0)
    for pack in fitting:  # Not timed: a pack's first game reads its language's catalog.
        Simulation(game, options, pack, chance).run()
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        simulation = Simulation(game, options, chance.choice(fitting), chance)
        simulation.run()
        assert simulation.finished, f"A game of {game.title} stalled."
        moves += simulation.moves
    return moves / spent


if __name__ == "__main__":
    seconds = float(sys.argv[1])
    print(json.dumps({game.title: moves_a_second(game, seconds) for game in GAMES.values()}))
