"""Ending a game that a bot narrates. The rules leave that to the narrator, so the bot is asked."""

from facedown.engine.base import Offer, Seat
from facedown.engine.common import End
from facedown.engine.game import AnyGame
from facedown.engine.seating import Roles
from facedown.tables.log.room import Room


def bot_to_ask(game: AnyGame, roles: Roles, room: Room, seat: Seat) -> Seat | None:
    """The bot narrator, if it ends the game at this seat's word: the host's, or a lone player's."""
    if not room.stand_ins or (seat != room.host and room.people != [seat]):
        return None
    narrator = next((other for other in roles if roles[other] == game.narrator.id), None)
    return narrator if narrator in room.stand_ins and narrator != seat else None


def offer(role: str) -> Offer:
    return Offer(move=End(prompt=role), choices={"achieved": (False, True)})
