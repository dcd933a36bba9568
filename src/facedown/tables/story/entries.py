"""The story: each move as everyone is told it, whether written by a person or by the referee."""

from collections.abc import Iterator, Sequence

from facedown.engine import referee
from facedown.engine.base import Event, Seat, View
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import Credit, Told, Who, told
from facedown.tables import events as e
from facedown.tables.log.history import History
from facedown.tables.log.record import Record

PAGE = 30
MAX_PAGE = 200


class Entry(Frozen):
    id: int
    """The table's version just after this move."""
    at: int
    seat: Seat | None
    text: str
    """What the mover wrote, as typed."""
    told: tuple[Told, ...]
    narration: bool
    stand_in: bool
    corrected: bool
    undone: bool

    @property
    def empty(self) -> bool:
        return not (self.text or self.told)


class Page(Frozen):
    entries: list[Entry]
    """Oldest first."""
    earlier: int | None
    """The `before` of the page that precedes this one, if there is one."""


class Part(Frozen):
    game: AnyGame
    view: View
    """A spectator's."""
    began: int
    entries: Iterator[Entry]
    credits: Sequence[Credit]


def entry(history: History, version: int, *, housekeeping: bool = True) -> Entry:
    record = history.records[version]
    game = history.games[record.game]
    lines = [_tell(history, record, event) for event in record.events if housekeeping]
    lines += [referee.tell(game, event) for event in record.plays]
    text = record.text
    return Entry(
        id=version,
        at=record.at,
        seat=record.seat,
        text=text,
        told=tuple(filter(None, lines)),
        narration=record.role == game.narrator.id,
        stand_in=record.stand_in,
        corrected=bool(text) and version in history.corrected,
        undone=version in history.undone,
    )


def page(history: History, before: int | None = None, limit: int = PAGE) -> Page:
    """The latest entries below `before`. Ids never move, so paging is safe while others post."""
    entries: list[Entry] = []
    version = len(history.records) if before is None else min(before, len(history.records))
    while version > 0 and len(entries) < limit:
        version -= 1
        if not (found := entry(history, version)).empty:
            entries.append(found)
    return Page(entries=entries[::-1], earlier=version if version > 0 else None)


def news(history: History, version: int) -> Iterator[Entry]:
    """What one move does to the story: any entry that it changes, then its own."""
    for event in history.records[version].events:
        if isinstance(event, e.Rewritten | e.Undone):
            yield entry(history, event.entry)
    if not (own := entry(history, version)).empty:
        yield own


class Book:
    """The whole story so far, game by game, for export."""

    def __init__(self, history: History) -> None:
        self.names = history.room.names
        ends = [chapter.first for chapter in history.chapters[1:]] + [len(history.records)]
        self.parts = [
            Part(
                game=chapter.game,
                view=chapter.game.view(chapter.state, None),
                began=history.records[chapter.first].at,
                entries=_kept(history, range(chapter.first, end)),
                credits=chapter.credits,
            )
            for chapter, end in zip(history.chapters, ends, strict=True)
        ]


def _kept(history: History, versions: range) -> Iterator[Entry]:
    """Without what was undone, and without the table's housekeeping."""
    for version in versions:
        found = entry(history, version, housekeeping=False)
        if not (found.empty or found.undone):
            yield found


def _tell(history: History, record: Record[Event], event: Event) -> Told | None:
    match event:
        case e.Started():
            return told(f"A game of {history.games[record.game].title} begins.")
        case e.Unseated(by_host=True):
            return told("The host removes ", Who(event.seat), " from the table.")
        case e.Unseated() if not record.plays:
            return told(Who(event.seat), " leaves the table.")
        case e.SeatHandedOver() if event.by == event.seat:
            return told(Who(event.seat), " hands their seat to someone else.")
        case e.SeatHandedOver():
            return told(Who(event.by), " hands over the seat of ", Who(event.seat), ".")
        case e.Renamed():
            return told(event.was, " is now called ", event.name, ".")
        case e.HostChosen() if record.seq > 0:
            return told(Who(event.seat), " is now the host.")
        case e.Voted():
            return told(Who(event.seat), " votes for ", Who(event.candidate), " as host.")
        case e.Locked():
            return told(f"The host {'locks' if event.on else 'unlocks'} the table.")
        case e.StoodIn(on=True) if not record.plays:
            return told("A bot stands in for ", Who(event.seat), ".")
        case e.StoodIn(on=False):
            return told(Who(event.seat), " takes over from the bot.")
        case e.Undone():
            return told(Who(event.by), " undoes the latest move.")
        case e.Paused():
            return told("Someone has paused the game." if event.on else "The game goes on.")
        case _:
            return None
