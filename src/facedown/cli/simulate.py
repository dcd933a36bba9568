"""`facedown simulate GAME`."""

import json
import math
import random
from itertools import cycle
from typing import Annotated

import typer

from facedown import packs
from facedown.bots.simulation import Simulation
from facedown.cli.failure import fail
from facedown.cli.per_game import AsJson, per_game
from facedown.engine.base import Options
from facedown.engine.game import AnyGame
from facedown.engine.improv.pack import Pack
from facedown.engine.odds import NINETY_FIVE, Figure
from facedown.engine.referee import MAX_PLAYERS
from facedown.games import GAMES
from facedown.tables.library import Library

MAX_GAMES = 1_000_000

Games = Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Players = Annotated[
    int, typer.Option(min=1, max=MAX_PLAYERS, help="How many play besides the narrator.")
]
StoryPack = Annotated[
    str | None, typer.Option(help="A built-in story pack. Without it, each is used in turn.")
]


def simulate(
    game: AnyGame,
    options: Options,
    *,
    games: Games = 100,
    seed: Seed = 0,
    players: Players = 3,
    story_pack: StoryPack = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games with a stand-in in every seat, and count how they end."""
    from rich.console import Console
    from rich.progress import track

    from facedown.cli import figures

    chosen, roles = _packs(game, story_pack), _roles(game, players)
    in_turn = cycle(chosen.values())
    chance, progress = random.Random(seed), Console(stderr=True)
    finished = achieved = moves = 0
    for _ in track(range(games), "Playing", console=progress):
        simulation = Simulation(game, options, next(in_turn), chance, roles)
        simulation.run()
        finished += simulation.finished
        achieved += simulation.state.cast.achieved
        moves += simulation.moves
    if as_json:
        asked = {"game": game.id, "options": options.model_dump(), "players": players, "seed": seed}
        counts = {"games": games, "finished": finished, "achieved": achieved, "moves": moves}
        typer.echo(json.dumps({**asked, "story_packs": list(chosen), **counts}, indent=2))
        return
    results = [
        Figure(label=f"Games played, with seed {seed}", value=games, unit="number"),
        Figure(label="Reached their end", value=finished, unit="number"),
        Figure(label="Ended in triumph", value=achieved / games, margin=_margin(achieved, games)),
        Figure(label="Moves a game", value=moves / games, unit="number"),
    ]
    figures.show(game, options, results)


def _packs(game: AnyGame, name: str | None) -> dict[str, Pack]:
    fitting = Library(games=GAMES, packs=packs.built_in()).packs_for(game)
    if name is None:
        return fitting
    if (key := name.strip().lower()) not in fitting:
        fail(f"{game.title} has no story pack called “{name}”. Choose from {', '.join(fitting)}.")
    return {key: fitting[key]}


def _roles(game: AnyGame, players: int) -> list[str]:
    """One of each role in order, and the last as often as it takes."""
    return [game.roles[min(place, len(game.roles) - 1)].id for place in range(players + 1)]


def _margin(hits: int, tries: int) -> float:
    """Agresti and Coull's interval, which does not shrink to nothing when every game ends alike."""
    padded = tries + NINETY_FIVE**2
    share = (hits + NINETY_FIVE**2 / 2) / padded
    return NINETY_FIVE * math.sqrt(share * (1 - share) / padded)


app = per_game(simulate, [game for game in GAMES.values() if game.improv])
