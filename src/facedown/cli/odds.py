"""`facedown odds GAME`."""

import json

import typer
from msgspec import to_builtins

from facedown.cli.per_game import AsJson, per_game
from facedown.engine.base import Options
from facedown.engine.game import AnyGame
from facedown.games import GAMES


def odds(game: AnyGame, options: Options, *, as_json: AsJson = False) -> None:
    """Show a game's odds under the house rules that you choose."""
    from facedown.cli import figures

    assert game.odds is not None
    found = game.odds(options)
    if not as_json:
        figures.show(game, options, found.figures.values(), found.charts.values())
        return
    headlines = {name: figure.value for name, figure in found.figures.items()}
    report = {"game": game.id, "options": options.model_dump(), **headlines, **to_builtins(found)}
    typer.echo(json.dumps(report, indent=2))


app = per_game(odds, [game for game in GAMES.values() if game.odds])
