"""What the next chapter keeps: the genre, and who everyone is. Stats come to light afresh."""

from facedown.engine.base import Move, Seat
from facedown.games.stack.moves import Describe, SetPremise
from facedown.games.stack.view import StackView


def carry_over(ending: StackView, seat: Seat) -> Move | None:
    if seat not in ending.players:
        return SetPremise(genre=ending.premise.genre) if ending.premise.genre else None
    was = ending.players[seat].character
    if was.name or was.occupation or was.appearance:
        return Describe(name=was.name, occupation=was.occupation, appearance=was.appearance)
    return None
