"""Sends a seat's move to whoever judges it. It is handed what it needs, and never calls back."""

from collections.abc import Callable, Sequence
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Move, Offer, Seat
from facedown.engine.board import BoardMove
from facedown.engine.common import End, Leave
from facedown.tables import moves as m
from facedown.tables.rules import pause
from facedown.tables.rules.bots import ending, ideas, length, model, packs, stand_ins, ways
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import carry_on, host, nudges, seats
from facedown.tables.rules.story import board, lines, next_game, oracle, portraits, undo

_JUDGES: dict[type, Callable[[Draft, Seat, Any], None]] = {
    m.LineMove: lines.decide,
    m.PortraitMove: portraits.decide,
    BoardMove: board.decide,
    m.AskOracle: oracle.decide,
    m.Undo: undo.undo,
    m.Redo: undo.redo,
    m.PlayAgain: next_game.decide,
    m.PauseMove: pause.decide,
    m.SeatMove: seats.decide,
    Leave: seats.decide,
    m.HostMove: host.decide,
    m.CarryOn: carry_on.decide,
    m.Nudge: nudges.decide,
    m.BotMove: stand_ins.decide,
    m.SkipWait: stand_ins.skip_wait,
    m.IdeaMove: ideas.decide,
    m.ModelMove: model.decide,
    m.PackMove: packs.decide,
    m.ChooseLength: length.decide,
    m.OfferWays: ways.offer,
    m.ChooseWay: ways.choose,
}
"""By a move's class, or one that it comes from. Any other move is the game's."""


def decide(draft: Draft, seat: Seat, move: Move, offers: Sequence[Offer]) -> None:
    """`offers` are what that seat was last offered, which a move's prompt must be among."""
    for kind in type(move).__mro__:
        if judge := _JUDGES.get(kind):
            judge(draft, seat, move)
            return
    pause.require_going_on(draft)
    if move.prompt is not None:
        referee.require_prompt(move, offers)
    draft.play(_player(draft, seat, move), move)
    stand_ins.give_way(draft, seat)


def _player(draft: Draft, seat: Seat, move: Move) -> Seat:
    if not isinstance(move, End):
        return seat
    return ending.bot_to_ask(draft.game, draft.state.cast.roles, draft.room, seat) or seat
