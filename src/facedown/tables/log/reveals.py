"""The secret pins that people have revealed, which is all that the story tells of the board."""

from facedown.engine.board import Board


class Reveals:
    def __init__(self) -> None:
        self.names: dict[int, str] = {}
        """By the version at which it was revealed, what each pin was then called."""
        self._versions: dict[str, list[int]] = {}

    def note(self, version: int, pin: str, board: Board) -> None:
        """One that has since been erased is not on the board, and has no name to tell."""
        self._versions.setdefault(pin, []).append(version)
        if pin in board:
            self.names[version] = board[pin].name

    def forget(self, pin: str) -> list[int]:
        """Returns the entries that told of it."""
        versions = self._versions.pop(pin, [])
        for version in versions:
            self.names.pop(version, None)
        return versions
