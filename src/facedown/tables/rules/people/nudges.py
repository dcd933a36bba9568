"""Judges a nudge: a word to someone who is away, which reaches them even after an alert has."""

import math
import time

from facedown.engine.base import Seat
from facedown.engine.guards import Objection, objection, require
from facedown.engine.words import _, ngettext
from facedown.tables.events import Nudged
from facedown.tables.log.room import Room
from facedown.tables.moves import Nudge
from facedown.tables.rules.draft import Draft

_HOUR = 60 * 60
BETWEEN_NUDGES = 24 * _HOUR


def decide(draft: Draft, seat: Seat, move: Nudge) -> None:
    draft.room.require_seat(move.seat)
    now = int(time.time())
    require(against_nudging(draft.room, seat, move.seat, now))
    draft.emit(Nudged(seat=move.seat, by=seat, at=now))


def against_nudging(room: Room, by: Seat, seat: Seat, now: float) -> Objection | None:
    if seat == by:
        return objection("wrong_seat", _("You cannot nudge yourself."))
    if seat in room.stand_ins:
        return objection("wrong_seat", _("A bot is playing that seat, and needs no nudge."))
    if seat in room.nudged and (left := room.nudged[seat] + BETWEEN_NUDGES - now) > 0:
        return objection(
            "nudged_already",
            ngettext(
                "{who} has had today’s nudge. The next can go in {n} hour.",
                "{who} has had today’s nudge. The next can go in {n} hours.",
                math.ceil(left / _HOUR),
                who=room.names[seat],
            ),
        )
    return None
