"""The board as the narrator, or everyone else, has it."""

from facedown.engine.board import Board, Pin, Pinner, seen_by
from facedown.engine.frozen import Frozen


class Sight(Frozen, eq=False):
    """It is the very same value until what it shows changes, so pins cost other moves nothing."""

    narrates: bool = False
    pins: tuple[Pin, ...] = ()
    names: tuple[tuple[str, str], ...] = ()
    """Each pin's name in lower case, with its id."""
    changed: int = 0
    """The version at which it last did."""
    renamed: int = 0
    """The version at which a name last came or went."""

    def find(self, id: str) -> Pin | None:
        return next((pin for pin in self.pins if pin.pin == id), None)

    def of(self, board: Board, version: int) -> "Sight":
        pins = seen_by(board, Pinner(seat=None, narrates=self.narrates))
        if pins == self.pins:
            return self
        names = tuple([(pin.name.lower(), pin.pin) for pin in pins])
        renamed = self.renamed if names == self.names else version
        return Sight(
            narrates=self.narrates, pins=pins, names=names, changed=version, renamed=renamed
        )
