"""Writes a `Standing` as JSON. Every seat gets one after every move, and most of each is alike."""

from pydantic_core import to_json

from facedown.engine.parts import Offer, Seat
from facedown.tables.outlook import Outlook
from facedown.tables.table import Table

_OWN = {"seat", "hand"}


def standing(table: Table, seat: Seat | None, opening: bytes = b"") -> bytes:
    """`opening` is any further fields to start with, each followed by a comma."""
    if "standing" not in table.derived:
        table.derived["standing"] = _Pieces()
    pieces, outlook = table.derived["standing"], table.outlook(seat)
    idea = outlook.idea and {"kind": outlook.idea.kind, "parts": outlook.idea.parts}
    return b'{%b%b,"seat":%b,"hand":%b},"offers":[%b],"idea":%b}' % (
        opening,
        pieces.public(table.outlook(None)),
        to_json(seat),
        to_json(outlook.view.hand),
        pieces.offers(seat, outlook.offers),
        to_json(idea) if idea else b"null",
    )


class _Pieces:
    """The JSON that one table has had written already."""

    def __init__(self) -> None:
        self._version = -1
        self._public = b""
        self._offers: dict[Seat | None, dict[int, tuple[Offer, bytes]]] = {}

    def public(self, outlook: Outlook) -> bytes:
        """What is the same for everyone. The view comes last, and is left open."""
        if outlook.version != self._version:
            view = outlook.view
            self._version = outlook.version
            self._public = b'"version":%d,"game":%b,"paused":%b,"view":%b' % (
                outlook.version,
                to_json(outlook.game.id),
                to_json(outlook.room.paused),
                view.__pydantic_serializer__.to_json(view, exclude=_OWN)[:-1],
            )
        return self._public

    def offers(self, seat: Seat | None, offers: list[Offer]) -> bytes:
        """Games hand back the very same offer for as long as it holds."""
        known = self._offers.get(seat, {})
        written = self._offers[seat] = {
            id(offer): known.get(id(offer)) or (offer, to_json(vars(offer))) for offer in offers
        }
        return b",".join([json for _, json in written.values()])
