"""The choices of way that a bot narrator offers. An undo winds them back, with the bot's notes."""

from collections.abc import Iterable

from facedown.engine.base import Event, Seat
from facedown.engine.frozen import Frozen, replace
from facedown.tables import events as e
from facedown.tables.log.record import Record


class Choice(Frozen):
    entry: int
    seat: Seat
    """The bot that offered these ways."""
    ways: tuple[str, ...]
    chosen: int | None = None


class Stage(Frozen):
    version: int
    choice: Choice | None
    """As it stands after that version."""
    tapped: bool = False
    """Whether a person chose then."""


class Choices:
    def __init__(self) -> None:
        self._stages: list[Stage] = []
        self._taps: list[int] = []

    @property
    def latest(self) -> Choice | None:
        return self._stages[-1].choice if self._stages else None

    @property
    def open(self) -> Choice | None:
        return choice if (choice := self.latest) and choice.chosen is None else None

    @property
    def last_tap(self) -> int:
        """The version at which a person last chose, of the choices that still stand."""
        return self._taps[-1] if self._taps else -1

    def chosen_for(self, seat: Seat) -> int | None:
        return choice.chosen if (choice := self.latest) and choice.seat == seat else None

    def note(self, record: Record[Event]) -> bool:
        """Say whether the record offered ways, or took one."""
        choice = before = self.latest
        if choice and choice.chosen is not None and record.stand_in and record.seat == choice.seat:
            choice = None  # the bot has heard the answer
        tapped = False
        for event in record.events:
            match event:
                case e.WaysOffered():
                    choice = Choice(entry=record.seq, seat=event.seat, ways=event.ways)
                case e.WayChosen() if choice:
                    choice, tapped = replace(choice, chosen=event.way), event.by is not None
                case e.StoodIn(on=False) | e.Unseated() if choice and choice.seat == event.seat:
                    choice = None
        if choice is before:
            return False
        self.put_back([Stage(version=record.seq, choice=choice, tapped=tapped)])
        return choice is not None

    def tear_out(self, after: int) -> list[Stage]:
        """Forget what has happened since this version, and return it."""
        torn = []
        while self._stages and self._stages[-1].version > after:
            torn.append(stage := self._stages.pop())
            if stage.tapped:
                self._taps.pop()
        return torn[::-1]

    def put_back(self, stages: Iterable[Stage]) -> None:
        for stage in stages:
            self._stages.append(stage)
            if stage.tapped:
                self._taps.append(stage.version)
