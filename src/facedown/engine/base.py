"""The base types that each game extends: options, moves, events, state, view and offers."""

import json
from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field

from facedown.engine.cards import Pile
from facedown.engine.codec import to_json
from facedown.engine.frozen import Frozen, replace
from facedown.engine.words import Message, Words

Seat = str
Status = Literal["playing", "over"]

REMOVED = "…"
"""Stands for a removed label that a game cannot do without."""


class Options(BaseModel):
    """House rules. Pages and command-line flags are made from each field's title and limits.

    Players read its `title` and `description`, so both are marked with `N_`.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Move(BaseModel):
    """What a seat asks to do. Story text, if a move takes any, is in a field called `text`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    type: str
    prompt: Annotated[str, Field(max_length=200)] | None = None
    """The question that this move answers, from its offer. Without one, the present question."""


@lru_cache(maxsize=2048, typed=True)
def made(kind: type[Move], **fields: Any) -> Move:
    """`kind(**fields)`, reused. It saves a fifth of a move in STACK, whose offers are many."""
    return kind(**fields)


# Hidden from the collector, as records are: walking a long story's would stop every table.
class Event(Frozen, tag_field="type", gc=False):
    """Something that happened, outcome included. Stored for good, so its shape never changes.

    A field called `text` is a line of the story, which its writer may later correct or remove.
    So one move has at most one, and no other event copies it. Where a field called `replaces` is
    true, that line takes the place of the latest one from an event of the same type.
    """

    @property
    def type(self) -> str:
        return str(self.__struct_config__.tag)

    def without_labels(self) -> Self:
        """As it stands once its entry is removed: less any title, name or other typed label.

        An event that holds one must say so here. It must still fold, and to the same cards.
        """
        return self

    def naming(self) -> tuple[Seat, str] | None:
        """If it changes whom a seat plays: that seat, and the character's name, which may be ""."""
        return None


class Role(Frozen):
    id: str
    title: Message
    with_article: Message
    """As it stands in a sentence: “the GM”, “a player”."""
    single: bool = False
    """Held by one seat at a time, so it can fall vacant or be handed over."""


class Cast(Frozen):
    """Who plays which role, in joining order, and whether they are still playing."""

    roles: Mapping[Seat, str]
    status: Status = "playing"
    achieved: bool = False

    def holder(self, role: str) -> Seat | None:
        for seat, held in self.roles.items():
            if held == role:
                return seat
        return None

    def holders(self, role: str) -> list[Seat]:
        return [seat for seat, held in self.roles.items() if held == role]


NOBODY = Cast(roles={})


class State(Frozen):
    """Everything about a game, secrets included. It is never sent to anyone."""

    cast: Cast = NOBODY


class View(Frozen):
    """What one seat may know. A game's view lists every further thing that everyone may see."""

    seat: Seat | None = None
    roles: Mapping[Seat, str]
    status: Status
    achieved: bool
    title: str = ""
    """What this story is called, if it has a name."""
    hand: Pile = ()
    waiting_on: tuple[Seat, ...] = ()

    @property
    def role(self) -> str | None:
        return None if self.seat is None else self.roles.get(self.seat)

    @property
    def heading(self) -> Words:
        """The title, for a reader. It differs where the game, and not a person, words it."""
        return self.title

    @property
    def awaits_narrator(self) -> bool:
        """Whether play is the narrator's to take on, though `waiting_on` does not name them."""
        return False

    @property
    def objective(self) -> Words:
        """What the characters have set out to do, in a game that says."""
        return ""

    @property
    def aims(self) -> tuple[str, ...]:
        """What the table has agreed that the story is, besides its title. Any may be empty."""
        return ()

    def badge(self, seat: Seat) -> Words:
        """A few words under a player's name, in place of the page's macro, which is slower."""
        return ""

    @property
    def on_sheets(self) -> object:
        """What the page's `sheets` macro is given. They are drawn whenever it changes."""
        return self

    def portrayal(self, seat: Seat) -> tuple[str, ...]:
        """What a seat's sheet says of its character in words. Any may be empty."""
        return ()

    def holding(self, seat: Seat, hand: Pile) -> Self:
        """The public view as one seat has it. Its hand is all that it knows besides."""
        return replace(self, seat=seat, hand=hand)

    def model_dump(self, *, mode: Literal["json", "python"] = "json") -> dict[str, Any]:
        """As plain dicts and lists, whichever the mode. It is named as a move's is, by pydantic."""
        return dict(json.loads(to_json(self)))

    def model_dump_json(self) -> str:
        return to_json(self).decode()


class Offer(Frozen):
    """A move that would be accepted just as it stands."""

    move: Move
    """Its `prompt` names the question, and changes when an earlier answer would be stale."""
    choices: Mapping[str, tuple[Any, ...]] | None = None
    """Other values for the move's fields, in any combination. A list takes any one or more."""
    outcome: Any = None
    """What it will do and cost, as far as the seat can know: one of the game's frozen values."""
    due: bool = False
    """Whether it answers something for which the game is waiting on this seat."""
