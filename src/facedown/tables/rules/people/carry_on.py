"""The way on, in one step, for a table that is held up by people who are long away."""

from facedown.engine.base import Seat, View
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables.log.room import Room
from facedown.tables.moves import CarryOn
from facedown.tables.rules import pause
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import host, seats
from facedown.tables.rules.people.absence import Absence
from facedown.tables.rules.people.awaited import awaited
from facedown.tables.rules.people.ballot import ballot


class WayOn(Frozen):
    """What `carry_on` would do for one seat."""

    without: tuple[Seat, ...]
    bots: bool
    """Whether bots take their seats. In a game that has none, they leave the table."""
    heir: Seat | None = None
    """Whom it is a vote for, if the host is among the gone."""
    agreed: bool = False
    """Whether this seat has voted so already."""
    lacking: int = 0
    """Votes that would still be needed."""
    wait: int = 0
    """Seconds for which the vote would still have to stand, at most."""


def way_on(game: AnyGame, view: View, room: Room, absent: Absence, seat: Seat) -> WayOn | None:
    if not absent.gone or room.paused or view.status == "over":
        return None
    gone = tuple([other for other in absent.gone if other not in room.stand_ins])
    narrators = [other for other, role in view.roles.items() if role == game.narrator.id]
    needed = {room.host, *narrators, *awaited(game, view, room)}
    if not (missed := tuple([other for other in gone if other in needed])):
        return None
    # A bot gives the seat back, so it may as well take all who would hold the game up next.
    bots = game.improv is not None
    without = gone if bots else missed
    if seat == room.host:
        return WayOn(without=without, bots=bots)
    count = ballot(room, absent)
    if room.host not in absent.gone or seat not in count.votes:
        return None
    # Everyone is offered the same favourite, so that their taps add up.
    heir = max(count.votes, key=count.votes.__getitem__) if any(count.votes.values()) else seat
    agreed = seat in room.votes and room.votes[seat].candidate == heir
    return WayOn(
        without=without,
        bots=bots,
        heir=heir,
        agreed=agreed,
        lacking=max(count.needed - count.votes[heir] - (not agreed), 0),
        wait=count.wait,
    )


def decide(draft: Draft, seat: Seat, _move: CarryOn) -> None:
    pause.require_going_on(draft)
    view = draft.game.public(draft.state)
    way = way_on(draft.game, view, draft.room, draft.absence(seat), seat)
    if way is None:
        raise Refused(
            "not_stalled", _("There is nobody to go on without, or that is for the host to do.")
        )
    if way.heir is not None:
        host.vote(draft, seat, way.heir)
        if draft.room.host != way.heir:
            return
    for other in way.without:
        if way.bots:
            draft.emit(e.StoodIn(seat=other, on=True))
        else:
            seats.unseat(draft, other, by_host=True)
