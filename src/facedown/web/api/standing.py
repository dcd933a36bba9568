"""A `Standing` as plain data: the table as one seat, or a spectator, sees it."""

from typing import Any

from facedown.engine.improv.scene import Idea
from facedown.tables.view import TableView


def standing(seen: TableView) -> dict[str, Any]:
    return {
        "version": seen.version,
        "game": seen.game.id,
        "paused": seen.room.paused,
        "view": seen.view,
        "offers": seen.offers,
        "idea": seen.idea and _idea(seen.idea),
    }


def _idea(idea: Idea) -> dict[str, Any]:
    return {"kind": idea.kind, "parts": idea.parts} | ({"model": True} if idea.model else {})
