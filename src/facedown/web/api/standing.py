"""Writes a `Standing` as JSON. Every seat gets one after every move, and most of each is alike."""

from typing import Any

from msgspec.structs import asdict

from facedown.engine.base import Seat
from facedown.engine.codec import to_json
from facedown.tables.table import Table


class Standings:
    """For a table as it is at one moment. `more` is whatever else everyone is to be sent."""

    def __init__(self, table: Table, **more: Any) -> None:
        public = table.seen_by(None)
        view = asdict(public.view)
        del view["seat"], view["hand"]
        more.update(version=public.version, game=public.game.id, paused=public.room.paused)
        self._table = table
        self._opening = to_json(more | {"view": view}).removesuffix(b"}}")

    def of(self, seat: Seat | None, request: str | None = None) -> bytes:
        seen = self._table.seen_by(seat)
        idea = seen.idea and {"kind": seen.idea.kind, "parts": seen.idea.parts}
        rest_of_view = to_json({"seat": seat, "hand": seen.view.hand})
        rest = {"offers": seen.offers, "idea": idea} | ({"id": request} if request else {})
        return b",".join((self._opening, rest_of_view[1:], to_json(rest)[1:]))
