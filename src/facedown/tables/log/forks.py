"""Where a bot narrator's story forks. An undo winds these back, along with the bot's notes."""

from collections.abc import Iterable

from facedown.engine.base import Event, Seat
from facedown.engine.frozen import Frozen, replace
from facedown.tables import events as e
from facedown.tables.log.record import Record


class Fork(Frozen):
    entry: int
    seat: Seat
    """The bot that offered these ways."""
    ways: tuple[str, ...]
    chosen: int | None = None


class Turning(Frozen):
    version: int
    fork: Fork | None
    """As it stands after that version."""
    tapped: bool = False
    """Whether a person chose then."""


class Forks:
    def __init__(self) -> None:
        self._turnings: list[Turning] = []
        self._taps: list[int] = []

    @property
    def latest(self) -> Fork | None:
        return self._turnings[-1].fork if self._turnings else None

    @property
    def open(self) -> Fork | None:
        return fork if (fork := self.latest) and fork.chosen is None else None

    @property
    def last_tap(self) -> int:
        """The version at which a person last chose, of the choices that still stand."""
        return self._taps[-1] if self._taps else -1

    def chosen_for(self, seat: Seat) -> int | None:
        return fork.chosen if (fork := self.latest) and fork.seat == seat else None

    def note(self, record: Record[Event]) -> bool:
        """Say whether the record offered ways, or took one."""
        fork = before = self.latest
        if fork and fork.chosen is not None and record.stand_in and record.seat == fork.seat:
            fork = None  # the bot has heard the answer
        tapped = False
        for event in record.events:
            match event:
                case e.WaysOffered():
                    fork = Fork(entry=record.seq, seat=event.seat, ways=event.ways)
                case e.WayChosen() if fork:
                    fork, tapped = replace(fork, chosen=event.way), event.by is not None
                case e.StoodIn(on=False) | e.Unseated() if fork and fork.seat == event.seat:
                    fork = None
        if fork is before:
            return False
        self.put_back([Turning(version=record.seq, fork=fork, tapped=tapped)])
        return fork is not None

    def tear_out(self, after: int) -> list[Turning]:
        """Forget what has happened since this version, and return it."""
        torn = []
        while self._turnings and self._turnings[-1].version > after:
            torn.append(turning := self._turnings.pop())
            if turning.tapped:
                self._taps.pop()
        return torn[::-1]

    def put_back(self, turnings: Iterable[Turning]) -> None:
        for turning in turnings:
            self._turnings.append(turning)
            if turning.tapped:
                self._taps.append(turning.version)
