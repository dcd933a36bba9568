"""Judges taking a move back, and putting it back again."""

from facedown.engine.base import Seat
from facedown.engine.common import Joined, Left
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.chapters.chapter import Chapter
from facedown.tables.log.history import History
from facedown.tables.log.room import Room
from facedown.tables.rules.draft import Draft


def undoable(chapter: Chapter) -> int | None:
    """The entry that an undo would take back, unless it is somebody's coming or going."""
    if not chapter.moves:
        return None
    latest = chapter.moves[-1]
    if (choice := chapter.choices.last_tap) > latest.seq:
        return choice
    if chapter.only_begun:
        return latest.seq
    return None if any(isinstance(play, Joined | Left) for play in latest.plays) else latest.seq


def narrated_before(history: History, seat: Seat) -> bool:
    """Whoever narrated the last game may undo the start of the next, though that took their job."""
    if not history.chapter.only_begun or undoable(history.chapter) != history.chapter.first:
        return False
    before = history.chapters[-2]
    return bool(before.state.cast.roles.get(seat) == before.game.narrator.id)


def redoable(chapter: Chapter, room: Room) -> int | None:
    """The entry that a redo would put back: the latest undone, unless play has gone on since."""
    if not chapter.taken_back:
        return None
    latest = chapter.taken_back[-1]
    if latest.sequel and latest.sequel.state.cast.roles.keys() != set(room.seats):
        return None  # that game was dealt for other people than are here now
    return latest.entry


def undo(draft: Draft, seat: Seat, move: m.Undo) -> None:
    narrator = draft.game.narrator.with_article
    if not narrated_before(draft.history, seat):
        only = _("Only {narrator} or the host can undo a move.", narrator=narrator)
        draft.require_lead(seat, only)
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
    if not draft.state.cast.roles.keys() >= set(draft.room.seats):
        raise Refused(
            "nothing_to_undo", _("Undo stops here: someone has joined since the game ended.")
        )
    draft.emit(e.Undone(by=seat, entry=entry, narration=_narration(draft.history, entry)))


def redo(draft: Draft, seat: Seat, move: m.Redo) -> None:
    narrator, chapter = draft.game.narrator.with_article, draft.history.chapter
    draft.require_lead(seat, _("Only {narrator} or the host can redo a move.", narrator=narrator))
    if (entry := redoable(chapter, draft.room)) is None:
        raise Refused("nothing_to_redo", _("There is no undone move to put back."))
    if move.prompt not in (None, str(entry)):
        raise Refused("stale", _("The game moved on just before that tap, so nothing was done."))
    draft.emit(e.Redone(by=seat, entry=entry, narration=chapter.taken_back[-1].narration))


def _narration(history: History, entry: int) -> tuple[int, ...]:
    """What bots have said since a move is their telling of it. People's lines always stand."""
    later, undone = history.records[entry + 1 :], history.revisions.undone
    return tuple(line.seq for line in later if line.stand_in and line.seq not in undone)
