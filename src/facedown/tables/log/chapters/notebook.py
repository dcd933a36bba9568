"""Each seat's notes. A bot's are wound back by an undo, so that it tells the new outcome afresh."""

from collections.abc import Iterable

from facedown.engine.base import Event, Seat
from facedown.engine.frozen import Frozen
from facedown.engine.improv.scene import Notes
from facedown.tables.log.record import Record


class Page(Frozen):
    version: int
    seat: Seat
    before: Notes
    after: Notes


class Notebook:
    def __init__(self) -> None:
        self._latest: dict[Seat, Notes] = {}
        self._pages: list[Page] = []

    def of(self, seat: Seat) -> Notes:
        return self._latest.get(seat, {})

    def write(self, record: Record[Event], seat: Seat, notes: Notes) -> None:
        if record.stand_in:
            self._pages.append(
                Page(version=record.seq, seat=seat, before=self.of(seat), after=notes)
            )
        self._latest[seat] = notes

    def tear_out(self, after: int) -> list[Page]:
        """Forget what bots have noted since this version, and return it."""
        torn = []
        while self._pages and self._pages[-1].version > after:
            torn.append(page := self._pages.pop())
            self._latest[page.seat] = page.before
        return torn[::-1]

    def put_back(self, pages: Iterable[Page]) -> None:
        for page in pages:
            self._pages.append(page)
            self._latest[page.seat] = page.after
