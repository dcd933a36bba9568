"""What can happen to a table, as opposed to the game at it. These are stored for good."""

from collections.abc import Mapping
from typing import Any, Literal

from facedown.engine.frozen import frozen
from facedown.engine.improv import Idea, Notes
from facedown.engine.parts import Event, Seat

FORMAT = 1


@frozen
class TableEvent(Event):
    pass


@frozen
class Started(TableEvent):
    """A game begins: the table's first event, and the first of each further game."""

    type: Literal["started"] = "started"
    format: int = FORMAT
    options: Mapping[str, Any]
    pack: str


@frozen
class Seated(TableEvent):
    type: Literal["seated"] = "seated"
    seat: Seat
    name: str


@frozen
class Unseated(TableEvent):
    type: Literal["unseated"] = "unseated"
    seat: Seat
    by_host: bool


@frozen
class TokenIssued(TableEvent):
    """The seat has a new token, and any earlier one is dead."""

    type: Literal["token_issued"] = "token_issued"
    seat: Seat
    hash: str


@frozen
class SeatHandedOver(TableEvent):
    type: Literal["seat_handed_over"] = "seat_handed_over"
    seat: Seat
    by: Seat


@frozen
class Renamed(TableEvent):
    type: Literal["renamed"] = "renamed"
    seat: Seat
    was: str
    name: str


@frozen
class HostChosen(TableEvent):
    type: Literal["host_chosen"] = "host_chosen"
    seat: Seat


@frozen
class Voted(TableEvent):
    type: Literal["voted"] = "voted"
    seat: Seat
    candidate: Seat


@frozen
class Locked(TableEvent):
    type: Literal["locked"] = "locked"
    on: bool


@frozen
class StoodIn(TableEvent):
    type: Literal["stood_in"] = "stood_in"
    seat: Seat
    on: bool


@frozen
class Said(TableEvent):
    type: Literal["said"] = "said"
    text: str


@frozen
class Rewritten(TableEvent):
    """A line of the story is corrected or, if the new wording is empty, removed."""

    type: Literal["rewritten"] = "rewritten"
    entry: int
    wording: str


@frozen
class Undone(TableEvent):
    type: Literal["undone"] = "undone"
    by: Seat
    entry: int


@frozen
class Paused(TableEvent):
    type: Literal["paused"] = "paused"
    on: bool


@frozen
class OddsShown(TableEvent):
    type: Literal["odds_shown"] = "odds_shown"
    on: bool


@frozen
class PackChosen(TableEvent):
    type: Literal["pack_chosen"] = "pack_chosen"
    pack: str


@frozen
class Suggested(TableEvent):
    """An idea for one seat's eyes, or none when it is put away."""

    type: Literal["suggested"] = "suggested"
    seat: Seat
    idea: Idea | None


@frozen
class IdeaUsed(TableEvent):
    type: Literal["idea_used"] = "idea_used"
    seat: Seat


@frozen
class Noted(TableEvent):
    """What was drawn from the pack, and the seat's new notes if it has any."""

    type: Literal["noted"] = "noted"
    seat: Seat
    drawn: tuple[int, ...]
    notes: Notes | None


EVENTS: tuple[type[Event], ...] = tuple(TableEvent.__subclasses__())
