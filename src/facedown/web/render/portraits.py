"""What the portraits' regions are drawn from."""

from facedown.engine.base import Seat
from facedown.tables.log.album import Portrait
from facedown.tables.view import TableView


def gallery(public: TableView) -> list[tuple[Portrait, str]]:
    """Each with its character's name, or else its player's."""
    names = public.room.names
    return [
        (portrait, public.characters.get(seat) or names[seat])
        for seat, portrait in public.portraits.items()
    ]


def removable(own: TableView) -> list[tuple[Seat, str]]:
    return [(seat, own.room.names[seat]) for seat in own.portrayed if own.leads or seat == own.seat]
