"""`facedown odds GAME`."""

import json

import typer
from msgspec.structs import asdict

from facedown.cli.per_game import AsJson, per_game
from facedown.engine.base import Options
from facedown.engine.game import AnyGame
from facedown.engine.odds import Chart, Figure
from facedown.engine.words import plainly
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
    report = {
        "game": game.id,
        "options": options.model_dump(),
        **headlines,
        "figures": {name: _figure(figure) for name, figure in found.figures.items()},
        "charts": {name: _chart(chart) for name, chart in found.charts.items()},
    }
    typer.echo(json.dumps(report, indent=2))


def _figure(figure: Figure) -> dict[str, object]:
    return asdict(figure) | {"label": plainly(figure.label)}


def _chart(chart: Chart) -> dict[str, object]:
    return asdict(chart) | {
        "title": plainly(chart.title),
        "note": plainly(chart.note),
        "heading": plainly(chart.heading),
        "columns": [plainly(column) for column in chart.columns],
        "rows": {plainly(label): chances for label, chances in chart.rows.items()},
    }


app = per_game(odds, [game for game in GAMES.values() if game.odds])
