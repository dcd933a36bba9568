"""The vote for a new host, as it stands."""

from collections import Counter
from collections.abc import Mapping, Set

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.tables.log.room import Room
from facedown.tables.rules.people.absence import NOBODY, Absence


class Ballot(Frozen):
    votes: Mapping[Seat, int]
    """For each of those who count, as a candidate."""
    needed: int
    wait: int
    """Seconds for which a lone vote must still stand, at most."""


def ballot(room: Room, absent: Absence) -> Ballot:
    """Once the host is long away, nobody else who is long away counts."""
    counted = room.voters
    if room.host in absent.gone:
        counted = [seat for seat in counted if seat not in absent.gone]
    cast = Counter(room.votes[seat].candidate for seat in counted if seat in room.votes)
    return Ballot(
        votes={seat: cast[seat] for seat in counted},
        needed=len(counted) // 2 + 1,
        wait=0 if absent.waited else absent.lone_wait,
    )


def ballot_for(room: Room, absent: Absence, present: Set[Seat], seat: Seat | None) -> Ballot | None:
    """The one in which this seat may vote now, if any."""
    return ballot(room, absent) if room.host not in present and seat in room.voters else None


def is_elected(room: Room, absent: Absence, candidate: Seat) -> bool:
    """By most of all who may vote, at any time, or else by most of those who count."""
    counts = ballot(room, NOBODY), ballot(room, absent)
    return any(each.votes.get(candidate, 0) >= each.needed and not each.wait for each in counts)
