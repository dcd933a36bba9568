"""What a seat can ask to do."""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from facedown.engine.base import Move, Seat
from facedown.engine.cards import Card
from facedown.engine.complaints import Complaint
from facedown.engine.referee import MAX_PLAYERS
from facedown.engine.text import Line, OptionalLine, OptionalPost
from facedown.engine.words import _
from facedown.games.stack.state import PremiseDetail
from facedown.games.stack.state.sheet import CharacterDetail, Stat


class SetPremise(Move):
    """Anyone: say what the story is. A blank field stays as it was, unless `clear` names it."""

    type: Literal["set_premise"] = "set_premise"
    title: OptionalLine = ""
    genre: OptionalLine = ""
    objective: OptionalLine = ""
    clear: tuple[PremiseDetail, ...] = ()
    text: OptionalPost = ""


class Describe(Move):
    """A player: say who you play. A blank field stays as it was, unless `clear` names it."""

    type: Literal["describe"] = "describe"
    name: OptionalLine = ""
    occupation: OptionalLine = ""
    appearance: OptionalLine = ""
    clear: tuple[CharacterDetail, ...] = ()


class Place(Move):
    """A player: lay one of your first two cards under a stat."""

    type: Literal["place"] = "place"
    card: Card
    stat: Stat


class Propose(Move):
    """A player: say what you try, and perhaps suggest a stat."""

    type: Literal["propose"] = "propose"
    stat: Stat | None = None
    text: OptionalPost = ""


class Dismiss(Move):
    """The GM, or whoever made it: set a proposal aside with no contest."""

    type: Literal["dismiss"] = "dismiss"
    player: Seat


class CallAction(Move):
    """The GM: a player tries something, perhaps against another."""

    type: Literal["call_action"] = "call_action"
    player: Seat
    stat: Stat
    against: Seat | None = None
    text: OptionalPost = ""


class CallResist(Move):
    """The GM: something happens to each of these players."""

    type: Literal["call_resist"] = "call_resist"
    players: Annotated[tuple[Seat, ...], Field(min_length=1, max_length=MAX_PLAYERS)]
    text: OptionalPost = ""


class Act(Move):
    """The actor: play the stat that the GM named."""

    type: Literal["act"] = "act"


class Resist(Move):
    """A resister: play any stat that is not face down."""

    type: Literal["resist"] = "resist"
    stat: Stat


class Withdraw(Move):
    """The GM or the actor: drop a player's contest before any card is shown."""

    type: Literal["withdraw"] = "withdraw"
    player: Seat


class Help(Move):
    """Give a stat for a player who is about to lose. An actor must still `accept` it."""

    type: Literal["help"] = "help"
    player: Seat
    stat: Stat


class Retract(Move):
    """A helper: take back your offer to this player, before they accept it."""

    type: Literal["retract"] = "retract"
    player: Seat


class Accept(Move):
    """The actor: take the help that was offered, at the cost of your stat too."""

    type: Literal["accept"] = "accept"
    helper: Seat


class Settle(Move):
    """The GM or the player behind: take the loss without waiting for help."""

    type: Literal["settle"] = "settle"
    player: Seat


def _two_or_more(sides: object) -> object:
    if isinstance(sides, list | tuple) and len(sides) < 2:
        raise Complaint(
            _("{field} has too few: it needs at least {n}.", n=2),
            _("Name at least two sides, to see which goes first."),
        )
    return sides


class Initiative(Move):
    """The GM: draw to see which side goes first."""

    type: Literal["initiative"] = "initiative"
    sides: Annotated[
        tuple[Line, ...], Field(min_length=2, max_length=6), BeforeValidator(_two_or_more)
    ]


class DealIn(Move):
    """The GM: bring back a player who is out, as a new character."""

    type: Literal["deal_in"] = "deal_in"
    player: Seat


MOVES = (
    SetPremise,
    Describe,
    Place,
    Propose,
    Dismiss,
    CallAction,
    CallResist,
    Act,
    Resist,
    Withdraw,
    Help,
    Retract,
    Accept,
    Settle,
    Initiative,
    DealIn,
)
