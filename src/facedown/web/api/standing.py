"""A `Standing` as plain data: the table as one seat, or a spectator, sees it."""

from typing import Any

from facedown.tables.view import TableView


def standing(seen: TableView) -> dict[str, Any]:
    return {
        "version": seen.version,
        "game": seen.game.id,
        "paused": seen.room.paused,
        "view": seen.view,
        "offers": seen.offers,
        "idea": seen.idea and {"kind": seen.idea.kind, "parts": seen.idea.parts},
    }
