"""Judges the moves that tend the story: writing, correcting, undoing and pausing."""

from facedown.engine.base import Event, Seat
from facedown.engine.common import Joined, Left
from facedown.engine.errors import Refused
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.chapter import Chapter
from facedown.tables.log.record import Record
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, seat: Seat, move: m.StoryMove) -> None:
    match move:
        case m.Say():
            draft.emit(e.Said(text=move.text))
        case m.CorrectLine():
            if _line(draft, move.entry).seat != seat:
                raise Refused("not_yours", "Only its writer can correct a line.")
            draft.emit(e.Rewritten(entry=move.entry, wording=move.text))
        case m.RemoveLine():
            if _line(draft, move.entry).seat != seat:
                draft.require_lead(seat, "remove someone else's line")
            draft.emit(e.Rewritten(entry=move.entry, wording=""))
        case m.Undo():
            _undo(draft, seat, move)
        case m.Pause() | m.Resume():
            draft.seat = None
            if (on := isinstance(move, m.Pause)) != draft.room.paused:
                draft.emit(e.Paused(on=on))


def undoable(chapter: Chapter) -> int | None:
    """The entry that an undo would take back, unless it is somebody's coming or going."""
    if not chapter.moves:
        return None
    latest = chapter.moves[-1]
    return None if any(isinstance(play, Joined | Left) for play in latest.plays) else latest.seq


def _undo(draft: Draft, seat: Seat, move: m.Undo) -> None:
    draft.require_lead(seat, "undo a move")
    entry = undoable(draft.history.chapter)
    if entry is None:
        raise Refused("nothing_to_undo", "Undo stops here: it cannot take back joining or leaving.")
    if move.prompt not in (None, str(entry)):
        raise Refused("stale", "The latest move changed just before that tap, so it still stands.")
    if not draft.state.cast.roles.keys() <= set(draft.room.seats):
        raise Refused("nothing_to_undo", "Undo stops here: someone has left since the game ended.")
    draft.emit(e.Undone(by=seat, entry=entry))


def _line(draft: Draft, entry: int) -> Record[Event]:
    records = draft.history.records
    if entry >= len(records) or not records[entry].text:
        raise Refused("no_such_line", "That line is not in the story, or no longer is.")
    return records[entry]
