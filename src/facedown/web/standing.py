"""Writes a `Standing` as JSON. Every seat gets one after every move, so it is made directly."""

from typing import Any

from facedown.engine.codec import to_json
from facedown.tables.outlook import Outlook


def standing(outlook: Outlook, **more: Any) -> bytes:
    idea = outlook.idea
    return to_json(
        {
            **more,
            "version": outlook.version,
            "game": outlook.game.id,
            "paused": outlook.room.paused,
            "view": outlook.view,
            "offers": outlook.offers,
            "idea": idea and {"kind": idea.kind, "parts": idea.parts},
        }
    )
