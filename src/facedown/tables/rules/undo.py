"""Judges taking a move back."""

from facedown.engine.base import Seat
from facedown.engine.common import Joined, Left
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.chapter import Chapter
from facedown.tables.rules.draft import Draft


def undoable(chapter: Chapter) -> int | None:
    """The entry that an undo would take back, unless it is somebody's coming or going."""
    if not chapter.moves:
        return None
    latest = chapter.moves[-1]
    return None if any(isinstance(play, Joined | Left) for play in latest.plays) else latest.seq


def decide(draft: Draft, seat: Seat, move: m.Undo) -> None:
    narrator = draft.game.narrator.with_article
    draft.require_lead(seat, _("Only {narrator} or the host can undo a move.", narrator=narrator))
    entry = undoable(draft.history.chapter)
    if entry is None:
        raise Refused(
            "nothing_to_undo", _("Undo stops here: it cannot take back joining or leaving.")
        )
    if move.prompt not in (None, str(entry)):
        raise Refused(
            "stale", _("The latest move changed just before that tap, so it still stands.")
        )
    if not draft.state.cast.roles.keys() <= set(draft.room.seats):
        raise Refused(
            "nothing_to_undo", _("Undo stops here: someone has left since the game ended.")
        )
    draft.emit(e.Undone(by=seat, entry=entry))
