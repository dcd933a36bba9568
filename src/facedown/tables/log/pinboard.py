"""One game's board, as it follows from the log."""

from collections.abc import Collection, Set

from facedown.engine.board import Board, BoardEvent, evolve


class Pinboard:
    def __init__(self, carried: Board | None = None) -> None:
        """`carried` is what was on it as the game began."""
        self.pins: Board = carried or {}
        """A new value after each change, and the very same one until then."""
        self._carried = self.pins
        self._events: list[tuple[int, BoardEvent]] = []

    def note(self, version: int, event: BoardEvent) -> None:
        self._events.append((version, event))
        self.pins = evolve(self.pins, event)

    def wind(self, turned: Collection[int], undone: Set[int]) -> None:
        """These moves have been undone or put back, and so has all that bots pinned with them."""
        if any(version in turned for version, _ in self._events):
            self.carry(self._carried, undone)

    def carry(self, carried: Board, undone: Set[int]) -> None:
        """Start again from these pins, which an earlier game has left."""
        self.pins = self._carried = carried
        for version, event in self._events:
            if version not in undone:
                self.pins = evolve(self.pins, event)
