"""Writes a `Standing` as JSON. Every seat gets one after every move, and most of each is alike."""

from typing import Any

from pydantic_core import to_json

from facedown.engine.parts import Offer, Seat, View
from facedown.tables.table import Table


def standing(table: Table, seat: Seat | None, **more: Any) -> bytes:
    if "standing" not in table.derived:
        table.derived["standing"] = _Pieces()
    pieces, outlook = table.derived["standing"], table.outlook(seat)
    head = {
        **more,
        "version": outlook.version,
        "game": outlook.game.id,
        "paused": outlook.room.paused,
        "idea": outlook.idea and {"kind": outlook.idea.kind, "parts": outlook.idea.parts},
    }
    view = pieces.view(outlook.view, table.outlook(None).view)
    offers = pieces.offers(seat, outlook.offers)
    return b'%b,"view":%b,"offers":[%b]}' % (to_json(head)[:-1], view, offers)


class _Pieces:
    """The JSON that one table has had written already."""

    def __init__(self) -> None:
        self._public: View | None = None
        self._common: dict[frozenset[str], bytes] = {}
        self._offers: dict[Seat | None, dict[int, tuple[Offer, bytes]]] = {}

    def view(self, view: View, public: View) -> bytes:
        """The fields that are just as a spectator sees them are written once for everyone."""
        if public is not self._public:
            self._public, self._common = public, {}
        seen = vars(public)
        differ = [name for name, value in vars(view).items() if value != seen[name]]
        own = frozenset(("seat", "hand", *differ))
        write = view.__pydantic_serializer__.to_json
        if own not in self._common:
            self._common[own] = write(public, exclude=set(own))[1:]
        return b"%b,%b" % (write(view, include=set(own))[:-1], self._common[own])

    def offers(self, seat: Seat | None, offers: list[Offer]) -> bytes:
        """Games hand back the very same offer for as long as it holds."""
        known = self._offers.get(seat, {})
        written = self._offers[seat] = {
            id(offer): known.get(id(offer)) or (offer, to_json(vars(offer))) for offer in offers
        }
        return b",".join([json for _, json in written.values()])
