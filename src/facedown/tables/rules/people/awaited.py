"""Whom the table is waiting for."""

from facedown.engine.base import Seat, View
from facedown.engine.game import AnyGame
from facedown.tables.log.room import Room


def awaited(game: AnyGame, view: View, room: Room, *, choosing: bool = False) -> tuple[Seat, ...]:
    """Those who owe a move, and the narrator when play is theirs to take on. Never a bot.

    While the table is `choosing`, any of the people who play may choose the way.
    """
    if room.paused or view.status == "over":
        return ()
    seats = list(view.waiting_on)
    if view.awaits_narrator:
        seats += [seat for seat, role in view.roles.items() if role == game.narrator.id]
    if choosing:
        seats += [seat for seat in view.roles if seat not in seats]
    return tuple([seat for seat in seats if seat not in room.stand_ins])
