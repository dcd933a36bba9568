"""The moves that belong to the table, whatever is being played at it."""

from typing import Annotated, Any, Literal

from pydantic import (
    Field,
    InstanceOf,
    SkipValidation,
    StrictBool,
    StrictInt,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from facedown.engine import board
from facedown.engine.base import Move, Seat
from facedown.engine.improv.scene import Hint, Length, Notes
from facedown.engine.oracle import Odds
from facedown.engine.text import Line, OptionalLine, OptionalPost, Post
from facedown.tables.rules.people.names import Name

EntryId = Annotated[StrictInt, Field(ge=0)]


class LineMove(Move):
    pass


class Say(LineMove):
    type: Literal["say"] = "say"
    picture: Line | None = None
    text: Post
    to: Annotated[list[Seat], Field(max_length=100)] | None = None
    """Who alone may read it, besides its writer."""
    aside: StrictBool = False
    """Table talk, which is no part of the story."""
    description: OptionalLine = ""
    """Of the picture, for those who cannot see it."""

    @model_validator(mode="before")
    @classmethod
    def _a_picture_needs_no_text(cls, move: Any) -> Any:
        return {"text": "", **move} if isinstance(move, dict) and move.get("picture") else move

    @field_validator("text", mode="wrap")
    @classmethod
    def _nor_any_words(
        cls, text: Any, check: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        blank = text is None or (isinstance(text, str) and not text.strip())
        return "" if blank and info.data.get("picture") else check(text)


class CorrectLine(LineMove):
    type: Literal["correct_line"] = "correct_line"
    entry: EntryId
    text: Post


class RemoveLine(LineMove):
    type: Literal["remove_line"] = "remove_line"
    entry: EntryId


class PortraitMove(Move):
    seat: Seat | None = None
    """One's own, if it is left out."""


class SetPortrait(PortraitMove):
    type: Literal["set_portrait"] = "set_portrait"
    picture: Line
    description: OptionalLine = ""


class RemovePortrait(PortraitMove):
    type: Literal["remove_portrait"] = "remove_portrait"


class Undo(Move):
    type: Literal["undo"] = "undo"


class Redo(Move):
    type: Literal["redo"] = "redo"


class PauseMove(Move):
    pass


class Pause(PauseMove):
    """The X-card. Nothing stored or sent shows who played it."""

    type: Literal["pause"] = "pause"


class Resume(PauseMove):
    type: Literal["resume"] = "resume"


class SeatMove(Move):
    pass


class Rename(SeatMove):
    type: Literal["rename"] = "rename"
    name: Name


class RemoveSeat(SeatMove):
    type: Literal["remove_seat"] = "remove_seat"
    seat: Seat


class HostMove(Move):
    pass


class MakeHost(HostMove):
    type: Literal["make_host"] = "make_host"
    seat: Seat


class VoteHost(HostMove):
    type: Literal["vote_host"] = "vote_host"
    seat: Seat


class Lock(HostMove):
    type: Literal["lock"] = "lock"
    on: StrictBool = False


class ShowOdds(HostMove):
    type: Literal["show_odds"] = "show_odds"
    on: StrictBool = False


class BotMove(Move):
    pass


class StandIn(BotMove):
    """Give a seat to a stand-in, or take it back."""

    type: Literal["stand_in"] = "stand_in"
    seat: Seat
    on: StrictBool = False


class AddStandIn(BotMove):
    type: Literal["add_stand_in"] = "add_stand_in"
    role: Line


class TakeNotes(BotMove):
    """What a bot drew from the pack for the move that this goes with, and what it must remember."""

    type: Literal["take_notes"] = "take_notes"
    drawn: tuple[int, ...]
    notes: SkipValidation[Notes | None]


class GiveHint(BotMove):
    type: Literal["give_hint"] = "give_hint"
    hint: InstanceOf[Hint]


class ModelMove(Move):
    pass


class UseModel(ModelMove):
    type: Literal["use_model"] = "use_model"
    on: StrictBool = False


class CreditModel(ModelMove):
    """A language model wrote the line of the bot's move that this goes with."""

    type: Literal["credit_model"] = "credit_model"


class IdeaMove(Move):
    pass


class AskIdea(IdeaMove):
    type: Literal["ask_idea"] = "ask_idea"
    kind: Line


class UseIdea(IdeaMove):
    """The idea has been played, and stays on show for what comes of it."""

    type: Literal["use_idea"] = "use_idea"


class DropIdea(IdeaMove):
    type: Literal["drop_idea"] = "drop_idea"


class PackMove(Move):
    pass


class ChoosePack(PackMove):
    type: Literal["choose_pack"] = "choose_pack"
    pack: Line


class RemovePack(PackMove):
    """Put away one of the table's own packs."""

    type: Literal["remove_pack"] = "remove_pack"
    pack: Line


class ChooseLength(Move):
    type: Literal["choose_length"] = "choose_length"
    length: Length


class OfferWays(Move):
    type: Literal["offer_ways"] = "offer_ways"
    ways: tuple[str, ...]


class ChooseWay(Move):
    """One of the ways on that a bot narrator has offered, counted from 0."""

    type: Literal["choose_way"] = "choose_way"
    way: Annotated[StrictInt, Field(ge=0)]


class SkipWait(Move):
    """Have the bots take their next step now. Its `prompt`, if any, is the table's version."""

    type: Literal["skip_wait"] = "skip_wait"


class AskOracle(Move):
    """A question to be answered yes or no. It may be asked aloud, with no text."""

    type: Literal["ask_oracle"] = "ask_oracle"
    text: OptionalPost = ""
    odds: Odds = "even"


class PlayAgain(Move):
    type: Literal["play_again"] = "play_again"
    game: Line
    keep: StrictBool = False
    """The roles and the board and, if the game is the same, the characters."""


class CarryOn(Move):
    """Go on without those who are long away."""

    type: Literal["carry_on"] = "carry_on"


class Nudge(Move):
    type: Literal["nudge"] = "nudge"
    seat: Seat


MOVES: tuple[type[Move], ...] = (
    *LineMove.__subclasses__(),
    Undo,
    Redo,
    Nudge,
    CarryOn,
    *PauseMove.__subclasses__(),
    *SeatMove.__subclasses__(),
    *HostMove.__subclasses__(),
    StandIn,
    AddStandIn,
    AskIdea,
    DropIdea,
    *PackMove.__subclasses__(),
    UseModel,
    ChooseLength,
    ChooseWay,
    SkipWait,
    AskOracle,
    PlayAgain,
    *board.MOVES,
    *PortraitMove.__subclasses__(),
)
"""Those that can be sent from outside. The rest only go along with another move."""
