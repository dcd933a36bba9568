"""What the next chapter keeps: each character and their suits. Damage and bennies start afresh."""

from facedown.engine.base import Move, Seat
from facedown.games.destiny.moves import Create
from facedown.games.destiny.view import DestinyView


def carry_over(ending: DestinyView, seat: Seat) -> Move | None:
    if (sheet := ending.players.get(seat)) is None:
        return None
    return Create(
        strong=sheet.strong,
        weak=sheet.weak,
        name=sheet.character.name,
        age=sheet.character.age,
        history=sheet.character.history,
        competencies=sheet.character.competencies,
    )
