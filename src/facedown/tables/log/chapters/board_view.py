"""The board as the narrator, or everyone else, has it."""

from collections.abc import Mapping

from facedown.engine.board import Board, Pin, Pinner, seen_by
from facedown.engine.frozen import Frozen


def lowered(text: str) -> str:
    """In lower case, letter for letter. The dotted capital I alone would become two."""
    return text.replace("İ", "i").lower()


class BoardView(Frozen, eq=False):
    """It is the very same value until what it shows changes, so pins cost other moves nothing."""

    narrates: bool = False
    pins: tuple[Pin, ...] = ()
    names: Mapping[tuple[str, str], int] = {}
    """For each pin's `lowered` name and id, the version at which it came."""
    changed: int = 0
    unnamed: int = 0
    """The version at which a name last went."""

    def find(self, id: str) -> Pin | None:
        return next((pin for pin in self.pins if pin.pin == id), None)

    def names_since(self, version: int) -> list[str]:
        if self.changed <= version:
            return []
        return [name for (name, _), came in self.names.items() if came > version]

    def of(self, board: Board, version: int) -> "BoardView":
        pins = seen_by(board, Pinner(seat=None, narrates=self.narrates))
        if pins == self.pins:
            return self
        named = ((lowered(pin.name), pin.pin) for pin in pins)
        names = {name: self.names.get(name, version) for name in named}
        unnamed = self.unnamed if self.names.keys() <= names.keys() else version
        return BoardView(
            narrates=self.narrates, pins=pins, names=names, changed=version, unnamed=unnamed
        )
