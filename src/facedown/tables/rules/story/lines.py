"""Judges writing a line of the story, correcting it and removing it."""

from facedown.engine.base import Event, Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import replace
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.record import Record
from facedown.tables.rules.draft import Draft
from facedown.tables.story.reader import Reader, read

_GONE = _("That line is not in the story, or no longer is.")


def decide(draft: Draft, seat: Seat, move: m.LineMove) -> None:
    match move:
        case m.Say():
            to = _hearers(draft, move.to)
            said = e.Said(text=move.text, to=to, aside=move.aside)
            if move.picture:
                said = replace(said, picture=move.picture, description=move.description)
            draft.emit(said)
        case m.CorrectLine():
            line = _line(draft, seat, move.entry)
            if not line.text:
                raise Refused("no_such_line", _GONE)
            if line.seat != seat:
                raise Refused("not_yours", _("Only its writer can correct a line."))
            draft.emit(e.Rewritten(entry=move.entry, wording=move.text))
        case m.RemoveLine():
            line = _line(draft, seat, move.entry)
            # The move that begins a chapter holds everyone's characters, whoever made it.
            if line.seat != seat or any(isinstance(event, e.Started) for event in line.events):
                only = _(
                    "Only {narrator} or the host can remove someone else's line.",
                    narrator=draft.game.narrator.with_article,
                )
                draft.require_lead(seat, only)
            draft.emit(e.Rewritten(entry=move.entry, wording="", labels=True))


def _hearers(draft: Draft, to: list[Seat] | None) -> tuple[Seat, ...]:
    """A whisper that cannot reach all whom it names is refused, and never said aloud."""
    if to is None:
        return ()
    if not to:
        raise Refused("wrong_seat", _("Choose who may read this whisper."))
    room = draft.room
    for seat in to:
        if seat in room.names and seat not in room.seats:
            gone = _("{who} has left the table, so nothing was sent.", who=room.names[seat])
            raise Refused("wrong_seat", gone)
        room.require_seat(seat)
    return tuple(seat for seat in room.seats if seat in to)


def _line(draft: Draft, seat: Seat, entry: int) -> Record[Event]:
    history = draft.history
    if entry > history.version or not (line := read(history, Reader(seat=seat), entry)).removable:
        raise Refused("no_such_line", _GONE)
    return line
