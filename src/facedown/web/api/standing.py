"""A `Standing` as plain data: the table as one seat, or a spectator, sees it."""

from typing import Any

from facedown.engine.board import shown
from facedown.engine.improv.scene import Idea
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.view import TableView


def standing(seen: TableView, known: BoardView | None = None) -> dict[str, Any]:
    """A board that is `known` already is not sent again: it can be most of what a move costs."""
    again = seen.board is known and seen.board.pins
    board = {} if again else {"board": [shown(pin) for pin in seen.board.pins]}
    return {
        "version": seen.version,
        "game": seen.game.id,
        "paused": seen.room.paused,
        "view": seen.view,
        "offers": seen.offers,
        "ways": seen.choice.ways if seen.choice else (),
        "length": seen.length,
        "language": seen.room.language,
        "idea": seen.idea and _idea(seen.idea),
        **board,
    }


def _idea(idea: Idea) -> dict[str, Any]:
    return {"kind": idea.kind, "parts": idea.parts} | ({"model": True} if idea.model else {})
