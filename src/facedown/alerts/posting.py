"""The alerts that a move gives rise to. They may be overtaken, so the sender looks again."""

import time
from collections.abc import Iterator

from facedown.alerts.mentions import mentioned
from facedown.engine.base import Seat
from facedown.storage import Statement
from facedown.storage.alerts import Alert, Reason, posting, removing, withdrawing
from facedown.tables import events as e
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people.awaited import awaited
from facedown.tables.table import Table


def along_with(table: Table, draft: Draft) -> Iterator[Statement]:
    """What must be written with this move, which the table has yet to take in."""
    for seat in table.room.alerts - draft.room.alerts:
        yield removing(table.code, seat)
    if draft.room.alerts:
        for event in draft.events:
            if isinstance(event, e.Rewritten) and not event.wording:
                yield withdrawing(table.code, event.entry)
        for seat, reason in _wanted(table, draft):
            if seat in draft.room.alerts:
                yield posting(Alert(table.code, seat, table.version + 1, reason, time.time()))


def _wanted(table: Table, draft: Draft) -> set[tuple[Seat, Reason]]:
    wanted: set[tuple[Seat, Reason]] = set()
    mover, room = draft.signature.seat, draft.room
    already = set(table.seen_by(None).awaited)
    view = draft.game.public(draft.state) if draft.plays else None
    if draft.plays:
        already.discard(mover)  # they have answered, so what they owe now is something new
    choosing = table.seen_by(None).choice is not None
    for event in draft.events:
        match event:
            case e.Nudged():
                wanted.add((event.seat, "nudged"))
            case e.SeatAsked():
                # Who may answer depends on who is at the table when the alert is due.
                wanted |= {(seat, "asked") for seat in room.alerts}
            case e.AlertsSet(state="on"):
                wanted.add((event.seat, "trial"))
                already.discard(event.seat)
            case e.WaysOffered() | e.WayChosen():
                choosing = isinstance(event, e.WaysOffered)
            case e.Undone() | e.Redone():
                # Whose move that makes it is known only once the log is folded again.
                wanted |= {(seat, "awaited") for seat in room.alerts - already}
    now = awaited(draft.game, view or table.seen_by(None).view, room, choosing=choosing)
    wanted |= {(seat, "awaited") for seat in now if seat not in already}
    # A channel or a phone may be shared, so no alert says who has whispered to whom.
    if not (draft.by_stand_in or any(isinstance(ev, e.Said) and ev.to for ev in draft.events)):
        names = {seat: room.names[seat] for seat in room.seats}
        wanted |= {(seat, "named") for seat in mentioned(draft.record().text, names) - {mover}}
    return wanted
