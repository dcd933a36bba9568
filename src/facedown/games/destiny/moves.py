"""What the storyteller and the players can ask to do."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field

from facedown.engine.base import Move, Seat
from facedown.engine.cards import Card
from facedown.engine.text import Line, OptionalLine, OptionalPost
from facedown.games.destiny.outcomes import Difficulty
from facedown.games.destiny.suits import Suit

MAX_COMPETENCIES = 3

Age = Annotated[OptionalLine, BeforeValidator(lambda age: str(age) if type(age) is int else age)]
"""A number, or words such as "older than she looks"."""

Competencies = Annotated[
    tuple[OptionalLine, ...],
    Field(max_length=MAX_COMPETENCIES),
    BeforeValidator(lambda lines: () if lines is None else lines),
    AfterValidator(lambda lines: tuple(filter(None, lines))),
]


class Details(Move):
    name: OptionalLine = ""
    age: Age = ""
    history: OptionalPost = ""
    competencies: Competencies = ()


class Create(Details):
    """Make your character, and be dealt a full hand."""

    type: Literal["create"] = "create"
    strong: Suit
    weak: Suit


class Describe(Details):
    """Change your character's details. A blank one stays, unless `clear` names it."""

    type: Literal["describe"] = "describe"
    clear: tuple[Literal["name", "age", "history", "competencies"], ...] = ()


class SetTitle(Move):
    """Name the story or, with no title, leave it unnamed."""

    type: Literal["set_title"] = "set_title"
    title: OptionalLine = ""


class Propose(Move):
    """Say what you try, for the storyteller to turn into a challenge."""

    type: Literal["propose"] = "propose"
    text: OptionalPost = ""
    suit: Annotated[Suit | None, BeforeValidator(lambda suit: None if suit == "" else suit)] = None


class Dismiss(Move):
    """Put a proposal aside without a challenge: the storyteller may, and so may its player."""

    type: Literal["dismiss"] = "dismiss"
    player: Seat


class SetChallenge(Move):
    type: Literal["challenge"] = "challenge"
    player: Seat
    suit: Suit
    difficulty: Difficulty
    text: OptionalPost = ""


class Withdraw(Move):
    type: Literal["withdraw"] = "withdraw"
    player: Seat


class Play(Move):
    type: Literal["play"] = "play"
    card: Card


class Invoke(Move):
    """Name a competency or an extraordinary item that makes a challenge one step easier."""

    type: Literal["invoke"] = "invoke"
    player: Seat
    source: Line


class Ease(Move):
    """Spend a bennie to make your challenge one step easier."""

    type: Literal["ease"] = "ease"


class Concede(Move):
    """Fail a challenge, having no cards and none to draw."""

    type: Literal["concede"] = "concede"


class Swap(Move):
    """Spend a bennie to trade a card for another of its suit."""

    type: Literal["swap"] = "swap"
    card: Card


class Refresh(Move):
    type: Literal["refresh"] = "refresh"


class Damage(Move):
    type: Literal["damage"] = "damage"
    player: Seat
    suit: Suit


class Recover(Move):
    type: Literal["recover"] = "recover"
    player: Seat
    suit: Suit


MOVES = (
    *(Create, Describe, SetTitle, Propose, Dismiss),
    *(SetChallenge, Withdraw, Play, Invoke, Ease, Concede),
    *(Swap, Refresh, Damage, Recover),
)
