"""Odds and results, as tables in the terminal."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table

from facedown.engine.base import Options
from facedown.engine.game import AnyGame
from facedown.engine.odds import Chart, Figure
from facedown.engine.words import plainly


def show(
    game: AnyGame, options: Options, figures: Iterable[Figure], charts: Iterable[Chart] = ()
) -> None:
    console = Console(markup=False, highlight=False)
    console.print(game.title, style="bold")
    console.print(_house_rules(options), style="dim")
    summary = Table(box=box.SIMPLE, show_header=False)
    summary.add_column()
    summary.add_column(justify="right", style="bold")
    for figure in figures:
        summary.add_row(plainly(figure.label), _figure(figure))
    console.print(summary)
    for chart in charts:
        margin = "" if chart.margin is None else f" Each is within {chart.margin:.1%} either way."
        console.print(plainly(chart.title), style="bold")
        console.print(plainly(chart.note) + margin, style="dim")
        console.print(_table(chart))


def _house_rules(options: Options) -> str:
    fields = type(options).model_fields
    return " ".join(f"{fields[name].title}: {_setting(value)}." for name, value in options)


def _setting(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "not set" if value is None else str(value)


def _figure(figure: Figure) -> str:
    def written(value: float) -> str:
        return _chance(value) if figure.unit == "chance" else f"{round(value, 2):,.12g}"

    margin = "" if figure.margin is None else f" ± {written(figure.margin)}"
    return written(figure.value) + margin


def _table(chart: Chart) -> Table:
    table = Table(box=box.SIMPLE_HEAD, collapse_padding=True)
    table.add_column(plainly(chart.heading), overflow="fold")
    for column in chart.columns:
        table.add_column(plainly(column), justify="right", overflow="fold")
    for label, chances in chart.rows.items():
        table.add_row(plainly(label), *map(_chance, chances))
    return table


def _chance(chance: float) -> str:
    """Rounding never passes off a near thing as a certainty."""
    if 0 < chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= chance < 1 else f"{chance:.1%}"
