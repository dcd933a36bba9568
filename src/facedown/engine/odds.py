"""The shape in which a game publishes its odds, for the odds page and the command line alike."""

from collections.abc import Mapping
from typing import Literal

from facedown.engine.frozen import Frozen
from facedown.engine.words import Words

NINETY_FIVE = 1.96
"""Standard deviations either side that hold 95% of results."""


class Figure(Frozen):
    """A headline number. It has a margin (95% interval) only if it came from simulation."""

    label: Words
    value: float
    unit: Literal["chance", "number"] = "chance"
    margin: float | None = None


class Chart(Frozen):
    """A table of chances from 0 to 1: a label for each row, and a value for each column."""

    title: Words
    note: Words
    """What it shows, and how it was worked out."""
    heading: Words
    columns: tuple[Words, ...]
    rows: Mapping[Words, tuple[float, ...]]
    stacked: bool = False
    """Whether each row's values are the parts of one whole."""
    margin: float | None = None


class Odds(Frozen):
    figures: Mapping[str, Figure]
    charts: Mapping[str, Chart]
