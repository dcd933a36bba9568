"""Judges portraits. They are the table's business, and no game knows of them."""

from facedown.engine.base import Seat
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, seat: Seat, move: m.PortraitMove) -> None:
    """Whoever may remove others' lines may see to their portraits, and to those of bots."""
    whose = move.seat or seat
    draft.room.require_seat(whose)
    if whose != seat:
        draft.require_lead(
            seat, _("Only the narrator or the host can change someone else's portrait.")
        )
    if isinstance(move, m.SetPortrait):
        draft.emit(e.Portrayed(seat=whose, picture=move.picture, description=move.description))
    elif whose in draft.history.album.portraits:
        draft.emit(e.Portrayed(seat=whose))
