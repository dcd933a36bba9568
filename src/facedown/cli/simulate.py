"""`facedown simulate GAME`."""

import json
import math
import random
from itertools import cycle
from pathlib import Path
from typing import Annotated

import typer

from facedown import packs
from facedown.bots.simulation import Simulation
from facedown.cli.configuration import read_settings
from facedown.cli.failure import fail
from facedown.cli.per_game import AsJson, per_game
from facedown.engine.base import Options
from facedown.engine.board import shown
from facedown.engine.game import AnyGame
from facedown.engine.improv.packs.pack import Pack
from facedown.engine.improv.scene import Length
from facedown.engine.odds import NINETY_FIVE, Figure
from facedown.engine.referee import MAX_PLAYERS
from facedown.engine.words import ENGLISH
from facedown.games import GAMES
from facedown.packs.reader import read_files
from facedown.tables.library import Library

MAX_GAMES = 1_000_000

Games = Annotated[int, typer.Option(min=1, max=MAX_GAMES, help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="The same seed gives the same games.")]
Players = Annotated[
    int, typer.Option(min=1, max=MAX_PLAYERS, help="How many play besides the narrator.")
]
StoryPack = Annotated[
    str | None, typer.Option(help="A pack's id or path. Without it, each English one in turn.")
]
Story = Annotated[bool, typer.Option("--story", help="Print one whole story, as Markdown.")]
HowLong = Annotated[
    Length | None,
    typer.Option(help="How long a bot narrator's story is. It sets Adventure's pack and legs."),
]


def simulate(
    game: AnyGame,
    options: Options,
    *,
    games: Games = 100,
    seed: Seed = 0,
    players: Players = 3,
    story_pack: StoryPack = None,
    story: Story = False,
    length: HowLong = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games with a stand-in in every seat, and count how they end."""
    from rich.console import Console
    from rich.progress import track

    from facedown.cli import figures

    chosen, roles = packs_named(game, story_pack), _roles(game, players)
    if length and game.improv:
        options = game.read_options({**options.model_dump(), **game.improv.rules_for(length)})
    length = length or "usual"
    if story:
        chance = random.Random(seed)
        pack = list(chosen.values())[seed % len(chosen)]
        _print_story(Simulation(game, options, pack, chance, roles, length), as_json=as_json)
        return
    in_turn = cycle(chosen.values())
    chance, progress = random.Random(seed), Console(stderr=True)
    finished = achieved = moves = 0
    for _ in track(range(games), "Playing", console=progress):
        simulation = Simulation(game, options, next(in_turn), chance, roles, length)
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


def packs_named(game: AnyGame, name: str | None) -> dict[str, Pack]:
    """By its id or its path. With no name, the built-in English ones that suit the game."""
    if name is None:
        suitable = Library(games=GAMES, packs=packs.built_in()).packs_for(game)
        return {id: pack for id, pack in suitable.items() if pack.language == ENGLISH.code}
    own, problems = packs.read_folder(read_settings().packs)
    fitting = Library(games=GAMES, packs=packs.OnOffer(own)).packs_for(game)
    if (key := name.strip().lower()) in fitting:
        return {key: fitting[key]}
    if not (key.endswith((".toml", ".txt")) or "/" in key):
        unusable = " `facedown packs check` says why some of yours cannot be used." * bool(problems)
        choices = ", ".join(fitting)
        fail(f"{game.title} has no story pack called “{name}”. Choose from {choices}.{unusable}")
    found, problems = read_files([Path(name)])
    if problems:
        fail("\n".join(problems))
    return Library(games=GAMES, packs=found).packs_for(game) or fail(
        f"{name} is not the kind of pack that {game.title} uses."
    )


def _print_story(simulation: Simulation, *, as_json: bool) -> None:
    from facedown.bots import transcript
    from facedown.web.api.schemas import log_entry
    from facedown.web.render.book.markdown import markdown

    simulation.run()
    if not as_json:
        typer.echo("".join(markdown(transcript.book_of(simulation), arithmetic=False)))
        return
    story = {
        "entries": [
            log_entry(e, simulation.names, ENGLISH) for e in transcript.entries_of(simulation)
        ],
        "board": [shown(pin) for pin in transcript.board_of(simulation)],
    }
    typer.echo(json.dumps(story, indent=2))


def _roles(game: AnyGame, players: int) -> list[str]:
    """One of each role in order, and the last as often as it takes."""
    return [game.roles[min(place, len(game.roles) - 1)].id for place in range(players + 1)]


def _margin(hits: int, tries: int) -> float:
    """Agresti and Coull's interval, which does not shrink to nothing when every game ends alike."""
    padded = tries + NINETY_FIVE**2
    share = (hits + NINETY_FIVE**2 / 2) / padded
    return NINETY_FIVE * math.sqrt(share * (1 - share) / padded)


app = per_game(simulate, [game for game in GAMES.values() if game.improv])
