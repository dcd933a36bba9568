"""When each person was last at a table, as far as this process has seen."""

from collections.abc import Callable

from facedown.engine.base import Seat
from facedown.tables.rules.people.absence import Roll

Clock = Callable[[], float]
"""Gives Unix seconds."""


class Register:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since = clock()
        self._present: frozenset[Seat] = frozenset()
        self._left: dict[Seat, float] = {}

    def note(self, present: frozenset[Seat]) -> None:
        self._left |= dict.fromkeys(self._present - present, self._clock())
        self._present = present

    def roll(self) -> Roll:
        return Roll(now=self._clock(), since=self._since, present=self._present, left=self._left)
