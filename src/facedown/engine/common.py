"""The moves and events that every game has: coming, going, changing roles and ending."""

from typing import Literal

from pydantic import StrictBool

from facedown.engine.base import Event, Move, Seat


class Join(Move):
    type: Literal["join"] = "join"
    role: str


class Leave(Move):
    """Leave for good. Someone who only steps away makes no move."""

    type: Literal["leave"] = "leave"


class TakeRole(Move):
    """Give up your role, as if leaving, and join again in one that has room."""

    type: Literal["take_role"] = "take_role"
    role: str


class HandOver(Move):
    """Give a role that only one may hold to another seat, and join again in theirs."""

    type: Literal["hand_over"] = "hand_over"
    to: Seat


class End(Move):
    type: Literal["end"] = "end"
    achieved: StrictBool = False


class Joined(Event, tag="joined"):
    seat: Seat
    role: str

    def naming(self) -> tuple[Seat, str]:
        return self.seat, ""


class Left(Event, tag="left"):
    seat: Seat
    role: str
    for_good: bool


class Ended(Event, tag="ended"):
    achieved: bool


MOVES: tuple[type[Move], ...] = (Join, Leave, TakeRole, HandOver, End)
EVENTS = (Joined, Left, Ended)
