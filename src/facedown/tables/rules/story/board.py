"""Judges pinning, by the board's own rules."""

import secrets

from facedown.engine import board
from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.tables.log.history import History
from facedown.tables.rules.draft import Draft, leads
from facedown.tables.story.reader import Reader, board_view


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
    if isinstance(move, board.Unpin) and move.pin in earlier_pins(draft.history, seat):
        draft.emit(board.Unpinned(pin=move.pin))
        return
    try:
        event = board.decide(pins, who, move, lambda: secrets.token_hex(4))
    except Refused:
        if who.bot:  # A pin that someone took down, or a full board, must not stall the story.
            return
        raise
    if event is not None:
        draft.emit(event)


def earlier_pins(history: History, seat: Seat) -> board.Board:
    """Those that other games have left behind, and that this seat may still erase."""
    now, found = history.chapter, dict[str, board.Pin]()
    leading = leads(now.game, now.state.cast.roles.get(seat), seat == history.room.host)
    for chapter in history.begun:
        who = board.Pinner(
            seat=seat, narrates=board_view(chapter, Reader(seat=seat)).narrates, hosts=leading
        )
        for pin in board.seen_by(chapter.board.pins, who):
            if pin.pin not in now.board.pins and who.may_unpin(pin):
                found[pin.pin] = pin
    return found
