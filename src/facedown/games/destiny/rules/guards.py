"""The checks that many moves begin with. Each returns what it found, or refuses."""

from facedown.engine.base import Seat
from facedown.engine.cards import Card
from facedown.engine.errors import Refused
from facedown.games.destiny.state import PLAYER, STORYTELLER, Challenge, DestinyState, Sheet


def own_sheet(state: DestinyState, seat: Seat, deed: str) -> Sheet:
    state.cast.require(seat, PLAYER, deed)
    if seat not in state.sheets:
        raise Refused("no_character", "Create your character first.")
    return state.sheets[seat]


def named_sheet(state: DestinyState, player: Seat) -> Sheet:
    if player not in state.sheets:
        raise Refused("wrong_seat", "That is not a player with a character.")
    return state.sheets[player]


def sheet_for_storyteller(state: DestinyState, seat: Seat, player: Seat, deed: str) -> Sheet:
    state.cast.require(seat, STORYTELLER, deed)
    return named_sheet(state, player)


def sheet_for_either(state: DestinyState, seat: Seat, player: Seat, deed: str) -> Sheet:
    """For what a player may do for themselves, and the storyteller for anyone."""
    if seat != player:
        state.cast.require(seat, STORYTELLER, f"{deed} for someone else")
    return named_sheet(state, player)


def open_challenge(sheet: Sheet) -> Challenge:
    if sheet.challenge is None:
        raise Refused("no_challenge", "That character is not facing a challenge.")
    return sheet.challenge


def require_card(state: DestinyState, seat: Seat, card: Card) -> None:
    if card not in state.hands[seat]:
        raise Refused("no_such_card", "That card is not in your hand.")


def require_bennie(sheet: Sheet) -> None:
    if not sheet.bennies:
        raise Refused("no_bennie", "You have no bennie. Playing an ace or a joker gains one.")
