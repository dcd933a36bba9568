"""The order in which stand-ins are asked for a step, at a live table and in a simulation alike."""

from collections.abc import Mapping

from facedown.engine.game import AnyGame
from facedown.engine.parts import Seat


def asking_order(game: AnyGame, roles: Mapping[Seat, str]) -> list[Seat]:
    """The narrator first, so that each result is told before the next thing is tried."""
    narrator = game.narrator.id
    return sorted(roles, key=lambda seat: roles[seat] != narrator)
