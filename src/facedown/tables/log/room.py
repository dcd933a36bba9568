"""Who is at a table and how it is set. Everyone there may know all of it."""

from collections.abc import Mapping

from facedown.engine.base import Event, Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen, replace
from facedown.engine.improv.scene import Length
from facedown.engine.words import Message, _
from facedown.tables import events as e

_DAY = 24 * 60 * 60


class Ask(Frozen):
    """A request, from a new browser, to have a seat back."""

    seat: Seat
    hash: str
    number: int
    """Shown to the asker and to whoever answers, so that two askers can be told apart."""
    at: int
    refused: bool = False

    @property
    def id(self) -> str:
        return self.hash[:12]

    def has_lapsed(self, now: float) -> bool:
        return now >= self.at + _DAY


class Room(Frozen):
    names: Mapping[Seat, str]
    """Of everyone who ever sat here, since the story still speaks of them."""
    votes: Mapping[Seat, e.Voted]
    """Who wants whom as the new host."""
    nudged: Mapping[Seat, int]
    """When each was last nudged."""
    seats: tuple[Seat, ...] = ()
    stand_ins: frozenset[Seat] = frozenset()
    host: Seat | None = None
    locked: bool = False
    paused: bool = False
    odds_shown: bool = False
    model_allowed: bool = True
    pack: str = ""
    language: str = "en"
    length: Length = "usual"
    alerts: frozenset[Seat] = frozenset()
    """Those who have asked to be told when it is their move."""
    alerts_lost: frozenset[Seat] = frozenset()
    """Those whose address for that has died, and who have yet to hear of it."""
    asks: tuple[Ask, ...] = ()

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat not in self.stand_ins]

    @property
    def voters(self) -> list[Seat]:
        return [seat for seat in self.people if seat != self.host]

    def names_besides(self, seat: Seat | None) -> list[str]:
        return [self.names[other] for other in self.seats if other != seat]

    def require_host(self, seat: Seat, otherwise: Message) -> None:
        if seat != self.host:
            raise Refused("not_host", otherwise)

    def require_seat(self, seat: Seat) -> None:
        if seat not in self.seats:
            raise Refused("wrong_seat", _("There is no such seat at this table."))


EMPTY_ROOM = Room(names={}, votes={}, nudged={})


def evolve(room: Room, event: Event) -> Room:
    match event:
        case e.Seated():
            names = {**room.names, event.seat: event.name}
            return replace(room, names=names, seats=(*room.seats, event.seat))
        case e.Unseated():
            return replace(
                _with_alerts(_of_asks(room, event), event.seat, "off"),
                seats=tuple(seat for seat in room.seats if seat != event.seat),
                stand_ins=room.stand_ins - {event.seat},
                host=None if room.host == event.seat else room.host,
                votes={},
            )
        case e.Renamed():
            return replace(room, names={**room.names, event.seat: event.name})
        case e.HostChosen():
            return replace(room, host=event.seat, votes={})
        case e.Voted():
            return replace(room, votes={**room.votes, event.seat: event})
        case e.VotesEnded():
            return replace(room, votes={})
        case e.StoodIn(on=True):
            return replace(room, stand_ins=room.stand_ins | {event.seat})
        case e.StoodIn():
            return replace(room, stand_ins=room.stand_ins - {event.seat})
        case e.Locked():
            return replace(room, locked=event.on)
        case e.Paused():
            return replace(room, paused=event.on)
        case e.OddsShown():
            return replace(room, odds_shown=event.on)
        case _:
            return _of_story(_of_alerts(_of_asks(room, event), event), event)


def _of_story(room: Room, event: Event) -> Room:
    match event:
        case e.Started() | e.PackChosen():
            return replace(room, pack=event.pack)
        case e.LanguageSet():
            return replace(room, language=event.language)
        case e.ModelAllowed():
            return replace(room, model_allowed=event.on)
        case e.LengthChosen():
            return replace(room, length=event.length)
        case _:
            return room


def _of_asks(room: Room, event: Event) -> Room:
    match event:
        case e.SeatAsked():
            new = Ask(seat=event.seat, hash=event.hash, number=event.number, at=event.at)
            asks = [*(ask for ask in room.asks if not ask.has_lapsed(event.at)), new]
        case e.AskRefused():
            asks = [replace(a, refused=True) if a.hash == event.hash else a for a in room.asks]
        case e.TokenIssued() | e.Unseated():
            asks = [ask for ask in room.asks if ask.seat != event.seat]
        case _:
            return room
    return replace(room, asks=tuple(asks))


def _of_alerts(room: Room, event: Event) -> Room:
    match event:
        case e.Nudged():
            return replace(room, nudged={**room.nudged, event.seat: event.at})
        case e.AlertsSet():
            return _with_alerts(room, event.seat, event.state)
        case e.SeatHandedOver():
            return _with_alerts(room, event.seat, "off")
        case _:
            return room


def _with_alerts(room: Room, seat: Seat, state: str) -> Room:
    return replace(
        room,
        alerts=room.alerts | {seat} if state == "on" else room.alerts - {seat},
        alerts_lost=room.alerts_lost | {seat} if state == "lost" else room.alerts_lost - {seat},
    )
