"""What a seat may ask to do."""

from typing import Literal

from pydantic import StrictBool

from facedown.engine.base import Move, Seat
from facedown.engine.text import OptionalLine, OptionalPost


class Begin(Move):
    """The Adventurer names the journey. A place may be left blank, and only said aloud."""

    type: Literal["begin"] = "begin"
    origin: OptionalLine
    destination: OptionalLine


class Propose(Move):
    """The speaker makes an attempt or raises an obstacle, or puts it another way."""

    type: Literal["propose"] = "propose"
    text: OptionalPost = ""


class Draw(Move):
    """The MC turns a card for the attempt or the obstacle."""

    type: Literal["draw"] = "draw"
    final: StrictBool = False


class Describe(Move):
    """A Force, or the MC, has said how the attempt went wrong."""

    type: Literal["describe"] = "describe"
    text: OptionalPost = ""


class Pass(Move):
    """Give the job in hand to the next Force."""

    type: Literal["pass"] = "pass"


class Refer(Move):
    """The MC gives the job in hand to a chosen Force."""

    type: Literal["refer"] = "refer"
    force: Seat


AdventureMove = Begin | Propose | Draw | Describe | Pass | Refer
