"""The moves that belong to the table, whatever is being played at it."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from facedown.engine.base import Move, Seat
from facedown.engine.text import Line, Post
from facedown.tables.rules.names import Name

EntryId = Annotated[StrictInt, Field(ge=0)]


class StoryMove(Move):
    pass


class Say(StoryMove):
    type: Literal["say"] = "say"
    text: Post


class CorrectLine(StoryMove):
    type: Literal["correct_line"] = "correct_line"
    entry: EntryId
    text: Post


class RemoveLine(StoryMove):
    type: Literal["remove_line"] = "remove_line"
    entry: EntryId


class Undo(StoryMove):
    type: Literal["undo"] = "undo"


class Pause(StoryMove):
    """The X-card. Nothing stored or sent shows who played it."""

    type: Literal["pause"] = "pause"


class Resume(StoryMove):
    type: Literal["resume"] = "resume"


class SeatMove(Move):
    pass


class Rename(SeatMove):
    type: Literal["rename"] = "rename"
    name: Name


class RemoveSeat(SeatMove):
    type: Literal["remove_seat"] = "remove_seat"
    seat: Seat


class MakeHost(SeatMove):
    type: Literal["make_host"] = "make_host"
    seat: Seat


class VoteHost(SeatMove):
    type: Literal["vote_host"] = "vote_host"
    seat: Seat


class Lock(SeatMove):
    type: Literal["lock"] = "lock"
    on: StrictBool = False


class StandIn(SeatMove):
    """Give a seat to a stand-in, or take it back."""

    type: Literal["stand_in"] = "stand_in"
    seat: Seat
    on: StrictBool = False


class PrepMove(Move):
    pass


class AddStandIn(PrepMove):
    type: Literal["add_stand_in"] = "add_stand_in"
    role: Line


class AskIdea(PrepMove):
    type: Literal["ask_idea"] = "ask_idea"
    kind: Line


class DropIdea(PrepMove):
    type: Literal["drop_idea"] = "drop_idea"


class ChoosePack(PrepMove):
    type: Literal["choose_pack"] = "choose_pack"
    pack: Line


class ShowOdds(PrepMove):
    type: Literal["show_odds"] = "show_odds"
    on: StrictBool = False


class PlayAgain(PrepMove):
    type: Literal["play_again"] = "play_again"
    game: Line


MOVES: tuple[type[Move], ...] = (
    *StoryMove.__subclasses__(),
    *SeatMove.__subclasses__(),
    *PrepMove.__subclasses__(),
)
