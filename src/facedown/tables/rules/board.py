"""Judges pinning, by the board's own rules."""

import secrets

from facedown.engine import board
from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, seat: Seat, move: board.BoardMove) -> None:
    who = board.Pinner(
        seat=seat,
        narrates=draft.state.cast.roles.get(seat) == draft.game.narrator.id,
        hosts=seat == draft.room.host,
        bot=draft.by_stand_in,
    )
    pins = draft.history.chapter.board.pins
    for earlier in draft.events:
        if isinstance(earlier, board.BoardEvent):
            pins = board.evolve(pins, earlier)
    try:
        event = board.decide(pins, who, move, lambda: secrets.token_hex(4))
    except Refused:
        if who.bot:  # A pin that someone took down, or a full board, must not stall the story.
            return
        raise
    if event is not None:
        draft.emit(event)
