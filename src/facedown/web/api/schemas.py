"""The JSON that the API takes and gives."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field
from typing_extensions import TypedDict

from facedown.engine.base import Seat
from facedown.engine.board import Kind
from facedown.engine.improv.scene import Length
from facedown.engine.text import Line, storable
from facedown.engine.words import Language, plainly
from facedown.tables.rules.people.names import Name
from facedown.tables.story.entries import Entry

RequestId = Annotated[str, Field(min_length=1, max_length=128), storable]


class NewSeat(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: Name
    role: Line | None = Field(default=None, description="Left out, the role that fits.")


class NewTable(NewSeat):
    game: Line
    options: dict[str, Any] | None = None
    length: Length | None = Field(default=None, description="Of a bot narrator's story.")
    language: Annotated[str, Field(max_length=35)] | None = Field(
        default=None, description="Such as `es`. Left out, or if it is not spoken here, English."
    )


class Admission(BaseModel):
    table: str
    seat: Seat
    token: str


class Pin(BaseModel):
    pin: str
    kind: Kind
    name: str
    note: str
    size: int = Field(description="0 for all but a clock.")
    ticks: int
    settled: bool
    secret: bool
    picture: str = Field("", description="Left out if it has none, as is its description.")
    description: str = ""


class Standing(BaseModel):
    """The table as one seat, or a spectator, sees it."""

    version: int
    game: str
    paused: bool
    view: dict[str, Any]
    offers: list[dict[str, Any]]
    ways: list[str] = Field(description="The ways on that a bot narrator is offering, if any.")
    length: Length | None
    language: str
    idea: dict[str, Any] | None = Field(description="What `ask_idea` last gave this seat.")
    board: list[Pin] = Field(
        default_factory=list, description="After a move, left out if it has pins and is unchanged."
    )


class Sitter(BaseModel):
    seat: Seat
    name: str
    role: str | None
    host: bool
    stand_in: bool
    present: bool
    portrait: str | None
    awaited: bool = Field(description="The table is waiting for this person.")
    writing: bool = Field(description="A language model is writing this bot's line.")


class Seats(BaseModel):
    locked: bool
    model: bool = Field(description="The story is sent to a language model.")
    seats: list[Sitter]


class LogEntry(TypedDict):
    id: int
    at: Annotated[int, Field(description="Seconds since 1970.")]
    seat: Seat | None
    name: str | None
    text: Annotated[str, Field(description="What the mover wrote, as typed. Empty if nothing.")]
    told: Annotated[list[str], Field(description="What the referee says happened.")]
    stand_in: bool
    model: Annotated[bool, Field(description="A language model wrote the text.")]
    corrected: bool
    undone: bool
    to: Annotated[list[Seat] | None, Field(description="To whom it is whispered, if it is.")]
    aside: Annotated[bool, Field(description="Table talk, which is no part of the story.")]
    picture: str | None
    description: Annotated[str, Field(description="Of the picture.")]


class Log(BaseModel):
    entries: list[LogEntry] = Field(description="Oldest first.")
    earlier: int | None = Field(description="The `before` of the page that precedes this one.")


class Error(BaseModel):
    code: str
    message: str


def log_entry(entry: Entry, names: Mapping[Seat, str], language: Language) -> LogEntry:
    return LogEntry(
        id=entry.id,
        at=entry.at,
        seat=entry.seat,
        name=None if entry.seat is None else names[entry.seat],
        text=entry.text,
        told=[plainly(told.words, names, language) for told in entry.told],
        stand_in=entry.stand_in,
        model=entry.model,
        corrected=entry.corrected,
        undone=entry.undone,
        to=list(entry.to) or None,
        aside=entry.aside,
        picture=entry.picture,
        description=entry.description,
    )
