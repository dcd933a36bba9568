"""Plays each game with stand-ins for so many seconds, and prints its moves a second as JSON."""

import json
import random
import sys
import time

from facedown import packs
from facedown.bots.simulation import Simulation
from facedown.engine.game import AnyGame
from facedown.games import GAMES
from facedown.tables.library import Library


def moves_a_second(game: AnyGame, seconds: float) -> float:
    fitting = list(Library(games=GAMES, packs=packs.built_in()).packs_for(game).values())
    options, chance = game.read_options({}), random.Random(0)
    moves, start = 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        simulation = Simulation(game, options, chance.choice(fitting), chance)
        simulation.run()
        assert simulation.finished, f"A game of {game.title} stalled."
        moves += simulation.moves
    return moves / spent


if __name__ == "__main__":
    seconds = float(sys.argv[1])
    print(json.dumps({game.title: moves_a_second(game, seconds) for game in GAMES.values()}))
