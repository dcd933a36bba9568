"""One game's board, as it follows from the log. Each change is given the version that made it."""

from collections.abc import Collection, Mapping, Set
from typing import Any

from facedown.engine.board import Board, BoardEvent, PinChanged, Unpinned, evolve
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.log.erasure.eraser import blanked


class Pinboard:
    def __init__(self, version: int, carried: Board | None = None) -> None:
        """`carried` is what was on it as the game began."""
        self._carried: Board = carried or {}
        self._events: list[tuple[int, BoardEvent]] = []
        self.public, self.narrators = BoardView(), BoardView(narrates=True)
        self._show(version, self._carried)

    def note(self, version: int, event: BoardEvent) -> None:
        self._events.append((version, event))
        self._show(version, evolve(self.pins, event))

    def wind(self, version: int, turned: Collection[int], undone: Set[int]) -> None:
        """These moves have been undone or put back, and so has all that bots pinned with them."""
        if any(made in turned for made, _ in self._events):
            self.carry(version, self._carried, undone)

    def carry(self, version: int, carried: Board, undone: Set[int]) -> None:
        """Start again from these pins, which an earlier game has left."""
        pins = self._carried = carried
        for made, event in self._events:
            if made not in undone:
                pins = evolve(pins, event)
        self._show(version, pins)

    def forget(self, version: int, event: Unpinned) -> None:
        """As if that pin had never been."""
        self._carried = evolve(self._carried, event)
        self._events = [(made, other) for made, other in self._events if other.pin != event.pin]
        self._show(version, evolve(self.pins, event))

    def blank(self, version: int, pin: str, fields: Mapping[str, Any]) -> None:
        """As if that pin had never had these."""
        change = PinChanged(pin=pin, **fields)
        self._carried = evolve(self._carried, change)
        self._events = [
            (made, blanked(event, fields) if event.pin == pin else event)
            for made, event in self._events
        ]
        self._show(version, evolve(self.pins, change))

    def _show(self, version: int, pins: Board) -> None:
        self.pins = pins
        self.public = self.public.of(pins, version)
        self.narrators = self.narrators.of(pins, version)
