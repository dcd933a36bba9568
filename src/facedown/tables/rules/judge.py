"""Sends a seat's move to whoever judges it. It is handed what it needs, and never calls back."""

from collections.abc import Sequence

from facedown.engine import referee
from facedown.engine.base import Move, Offer, Seat
from facedown.engine.board import BoardMove
from facedown.engine.common import End, Leave
from facedown.tables import moves as m
from facedown.tables.rules import (
    board,
    bots,
    carry_on,
    ending,
    host,
    ideas,
    length,
    lines,
    model,
    next_game,
    nudges,
    oracle,
    packs,
    pause,
    portraits,
    seats,
    undo,
    ways,
)
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, seat: Seat, move: Move, offers: Sequence[Offer]) -> None:  # noqa: C901
    """`offers` are what that seat was last offered, which a move's prompt must be among."""
    match move:
        case m.LineMove():
            lines.decide(draft, seat, move)
        case m.PortraitMove():
            portraits.decide(draft, seat, move)
        case m.Undo():
            undo.undo(draft, seat, move)
        case m.Redo():
            undo.redo(draft, seat, move)
        case m.PauseMove():
            pause.decide(draft, move)
        case m.SeatMove() | Leave():
            seats.decide(draft, seat, move)
        case m.HostMove():
            host.decide(draft, seat, move)
        case m.CarryOn():
            carry_on.decide(draft, seat)
        case m.BotMove():
            bots.decide(draft, seat, move)
        case m.IdeaMove():
            ideas.decide(draft, seat, move)
        case m.ModelMove():
            model.decide(draft, seat, move)
        case BoardMove():
            board.decide(draft, seat, move)
        case m.ChooseLength() | m.OfferWays() | m.ChooseWay() | m.SkipWait() | m.AskOracle():
            _steer(draft, seat, move)
        case m.PackMove():
            packs.decide(draft, seat, move)
        case m.Nudge():
            nudges.decide(draft, seat, move)
        case m.PlayAgain():
            next_game.decide(draft, seat, move)
        case _:
            pause.require_going_on(draft)
            if move.prompt is not None:
                referee.require_prompt(move, offers)
            draft.play(_player(draft, seat, move), move)
            bots.give_way(draft, seat)


def _player(draft: Draft, seat: Seat, move: Move) -> Seat:
    if not isinstance(move, End):
        return seat
    return ending.bot_to_ask(draft.game, draft.state.cast.roles, draft.room, seat) or seat


def _steer(draft: Draft, seat: Seat, move: Move) -> None:
    match move:
        case m.ChooseLength():
            length.decide(draft, seat, move)
        case m.OfferWays():
            ways.offer(draft, seat, move)
        case m.ChooseWay():
            ways.choose(draft, seat, move)
        case m.SkipWait():
            # A late tap was for a wait that has ended, so it has what it wanted.
            draft.hurries = move.prompt in (None, str(draft.history.version))
        case m.AskOracle():
            oracle.decide(draft, move)
