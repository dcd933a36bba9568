"""What can happen to a table, as opposed to the game at it. These are stored for good."""

from collections.abc import Mapping
from typing import Any, Literal, Self

from facedown.engine import board
from facedown.engine.base import REMOVED, Event, Seat
from facedown.engine.cards import Card
from facedown.engine.frozen import replace
from facedown.engine.improv.scene import Hint, Idea, Length, Notes
from facedown.engine.oracle import Answer, Odds

FORMAT = 2


class TableEvent(Event):
    pass


class Started(TableEvent, tag="started"):
    """A game begins: the table's first event, and the first of each further game."""

    format: int = FORMAT
    options: Mapping[str, Any]
    pack: str
    keep: bool = False
    """Whether it is the next chapter of the game before, with the same board."""


class Seated(TableEvent, tag="seated"):
    seat: Seat
    name: str


class Unseated(TableEvent, tag="unseated"):
    seat: Seat
    by_host: bool


class TokenIssued(TableEvent, tag="token_issued"):
    """The seat has a new token, and any earlier one is dead."""

    seat: Seat
    hash: str


class SeatHandedOver(TableEvent, tag="seat_handed_over"):
    seat: Seat
    by: Seat


class SeatAsked(TableEvent, tag="seat_asked"):
    """Someone says that this seat is theirs, and holds the token with this hash."""

    seat: Seat
    hash: str
    number: int
    at: int


class AskRefused(TableEvent, tag="ask_refused"):
    hash: str


class SeatRegained(TableEvent, tag="seat_regained"):
    seat: Seat
    by: Seat | None
    """Who let them in. Nobody at the table, if it was the server's operator."""


class Renamed(TableEvent, tag="renamed"):
    seat: Seat
    was: str
    name: str

    def without_labels(self) -> Self:
        return replace(self, was="")  # so that it is no longer told


class HostChosen(TableEvent, tag="host_chosen"):
    seat: Seat


class Voted(TableEvent, tag="voted"):
    seat: Seat
    candidate: Seat
    at: int = 0


class VotesEnded(TableEvent, tag="votes_ended"):
    """The host has come back."""


class Locked(TableEvent, tag="locked"):
    on: bool


class StoodIn(TableEvent, tag="stood_in"):
    seat: Seat
    on: bool


class Said(TableEvent, tag="said", omit_defaults=True):
    text: str
    to: tuple[Seat, ...] = ()
    """If there are any, it is a whisper, which only these and its writer may read."""
    aside: bool = False
    picture: str | None = None
    description: str = ""
    """Of the picture."""

    def without_labels(self) -> Self:
        return replace(self, picture=None, description="") if self.picture else self


class Portrayed(TableEvent, tag="portrayed", omit_defaults=True):
    """A seat has a new portrait, or none."""

    seat: Seat
    picture: str = ""
    description: str = ""


class Hinted(TableEvent, tag="hinted"):
    hint: Hint


class Rewritten(TableEvent, tag="rewritten"):
    """A line of the story is corrected or, if the new wording is empty, removed."""

    entry: int
    wording: str
    labels: bool = False
    """Whether the move's titles, names and other typed labels are removed as well."""


class CopiesErased(TableEvent, tag="copies_erased"):
    """With this removal, other records lost their copies of its words, so must be read again."""

    entries: tuple[int, ...]
    """Those of them that the story shows."""


class Undone(TableEvent, tag="undone"):
    by: Seat
    entry: int
    narration: tuple[int, ...] | None = None
    """The lines that bots have said since, which go with it. Format 1 left them standing."""


class Redone(TableEvent, tag="redone"):
    by: Seat
    entry: int
    narration: tuple[int, ...]


class Paused(TableEvent, tag="paused"):
    on: bool


class OddsShown(TableEvent, tag="odds_shown"):
    on: bool


class PackChosen(TableEvent, tag="pack_chosen"):
    pack: str


class PackAdded(TableEvent, tag="pack_added"):
    """A pack of the table's own, as it was typed. No reader is shown it."""

    pack: str
    source: str


class PackRemoved(TableEvent, tag="pack_removed"):
    pack: str


class LanguageSet(TableEvent, tag="language_set"):
    """The table's language, which is its opener's. Without this event it is English."""

    language: str


class LengthChosen(TableEvent, tag="length_chosen"):
    length: Length
    options: Mapping[str, Any] | None = None
    """Every house rule, if the length changes any. Play has not begun."""


class WaysOffered(TableEvent, tag="ways_offered"):
    seat: Seat
    ways: tuple[str, ...]


class WayChosen(TableEvent, tag="way_chosen"):
    by: Seat | None
    """Nobody, if it was left to chance."""
    way: int
    label: str

    def without_labels(self) -> Self:
        return replace(self, label=REMOVED)


class OracleAsked(TableEvent, tag="oracle_asked"):
    text: str
    odds: Odds
    card: Card
    answer: Answer


class ModelAllowed(TableEvent, tag="model_allowed"):
    """Whether the story may be sent to the server's language model. At first it may."""

    on: bool


class Voiced(TableEvent, tag="voiced"):
    """A language model wrote this move's line."""


class Suggested(TableEvent, tag="suggested"):
    """An idea for one seat's eyes, or none when it is put away."""

    seat: Seat
    idea: Idea | None


class IdeaUsed(TableEvent, tag="idea_used"):
    seat: Seat


class Noted(TableEvent, tag="noted"):
    """What was drawn from the pack, and the seat's new notes if it has any."""

    seat: Seat
    drawn: tuple[int, ...]
    notes: Notes | None


class Nudged(TableEvent, tag="nudged"):
    seat: Seat
    by: Seat
    at: int


class AlertsSet(TableEvent, tag="alerts_set"):
    """Whether a seat gets alerts, and never where. They are `lost` when their address dies."""

    seat: Seat
    state: Literal["on", "off", "lost"]


EVENTS: tuple[type[Event], ...] = (*TableEvent.__subclasses__(), *board.EVENTS)
