"""Who has been away for so long that the table need not wait for them."""

from collections.abc import Mapping, Set

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.tables.log.history import History

MINUTE, HOUR, DAY = 60, 60 * 60, 24 * 60 * 60

GRACE = 3 * MINUTE
SLOW_GRACE = 2 * DAY
"""At a table that is played over days, where everyone is away for most of the time."""
RECONNECTING = 30
"""Seconds for which a process that has just opened a table takes nobody to be gone."""
LONE_WAIT = 10 * MINUTE
"""For which one person's vote must stand on a table's first evening. Later it is `SLOW_GRACE`."""
_EVENING = 6 * HOUR
_BRISK_MOVES, _BRISK_SPAN = 10, 3 * HOUR


class Roll(Frozen):
    """What a process knows of who is at a table. Times are Unix seconds."""

    now: float
    since: float
    """When it began to watch. Of the time before, there are only the moves in the log."""
    present: Set[Seat]
    left: Mapping[Seat, float]


class Absence(Frozen):
    """It holds no clock, so it changes only when a page should."""

    gone: tuple[Seat, ...] = ()
    """The people who are long away."""
    lone_wait: int = 0
    """Seconds for which a vote must stand, if only one of those who may vote is left."""
    waited: bool = False
    """Whether theirs has."""


NOBODY = Absence()


def absence(history: History, roll: Roll, asker: Seat | None = None) -> Absence:
    """Whoever asks is here, even with no page open."""
    room = history.room
    away = [seat for seat in room.seats if seat not in roll.present and seat != asker]
    if not away or roll.now - roll.since < RECONNECTING:
        return NOBODY
    signs = {
        seat: max(roll.left.get(seat, 0), history.last_signs.get(seat, 0))
        for seat in away
        if seat in history.tokens.owned
    }
    grace = GRACE if _is_brisk(history, roll.now) else SLOW_GRACE
    gone = tuple([seat for seat, at in signs.items() if roll.now - at >= grace])
    left = [seat for seat in room.voters if seat not in gone]
    if room.host not in gone or len(left) != 1 or len(room.voters) == 1:
        return Absence(gone=gone)
    # Someone alone may only be up early, so the others get time to come back.
    vote = room.votes.get(left[0])
    asked = max(vote.at, *signs.values()) if vote else roll.now
    one_evening = asked - history.records[0].at < _EVENING and room.alerts.isdisjoint(gone)
    wait = LONE_WAIT if one_evening else SLOW_GRACE
    return Absence(gone=gone, lone_wait=wait, waited=roll.now - asked >= wait)


def _is_brisk(history: History, now: float) -> bool:
    return now - history.records[-_BRISK_MOVES:][0].at < _BRISK_SPAN
