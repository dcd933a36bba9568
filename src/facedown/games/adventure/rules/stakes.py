"""What a card means. The referee, the offers and the odds all ask here."""

from facedown.engine.frozen import Frozen
from facedown.games.adventure.state import Phase, Result, Winner


class Stakes(Frozen):
    """What red and black will bring. Red always favours whoever spoke."""

    red: Result
    black: Result


OBSTACLE = Stakes(red="happens", black="fizzles")
ATTEMPT = Stakes(red="works", black="fails")
FINAL_ATTEMPT = Stakes(red="arrives", black="fails")

SETBACKS: tuple[Result, ...] = ("fails", "happens")
"""The story follows the Adventurer, so an obstacle's red card is bad news."""


def stakes(phase: Phase, successes: int, legs: int | None, *, final: bool = False) -> Stakes:
    if phase == "obstacle":
        return OBSTACLE
    return FINAL_ATTEMPT if final or successes + 1 == legs else ATTEMPT


def winner_after(result: Result, cards_left: int) -> Winner | None:
    """The last card counts in full."""
    return "adventurer" if result == "arrives" else None if cards_left else "forces"
