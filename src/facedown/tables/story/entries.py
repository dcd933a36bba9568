"""The story as one reader has it: each move, whether written by a person or by the referee."""

from facedown.engine.base import Event, Seat
from facedown.engine.characters import tell_in_character
from facedown.engine.common import Joined
from facedown.engine.frozen import Frozen
from facedown.engine.words import Told, Who, _, told
from facedown.tables.events import Said, Started, Voiced
from facedown.tables.log.history import History
from facedown.tables.log.record import Record
from facedown.tables.story import choices, housekeeping
from facedown.tables.story.reader import Reader, board_view, may_read, read

PAGE = 30
MAX_PAGE = 200
_NOTHING_SAID = Said(text="")


class Entry(Frozen, eq=False):
    """Readers who may know the same share one, so it can stand for them as a cache's key."""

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
    removable: bool
    """Whether it shows anything typed: a line, or a label in what is told."""
    to: tuple[Seat, ...] = ()
    """To whom it is whispered."""
    aside: bool = False
    model: bool = False
    """Whether a language model wrote the text."""
    character: str = ""
    """Whom its writer was playing then, if they had a name. Table talk is out of character."""
    picture: str | None = None
    description: str = ""
    chapter: int = 0
    """The number of the one that it begins, if that is not the first."""

    @property
    def empty(self) -> bool:
        return not (self.text or self.told or self.picture)


class Page(Frozen):
    entries: list[Entry]
    """Oldest first."""
    earlier: int | None
    """The `before` of the page that precedes this one, if there is one."""


Entries = dict[int, tuple[Record[Event], Entry]]
"""By id, each with the reading of its move that it was made from."""


class Story:
    def __init__(self, history: History, reader: Reader, made: Entries | None = None) -> None:
        """`made` is shared by a table's readers, until its next move, and saves over a tenth."""
        self.reader = reader
        self.names = history.room.names
        self._history = history
        self._made = {} if made is None else made

    def entry(self, id: int) -> Entry:
        record = read(self._history, self.reader, id)
        if id not in self._made or self._made[id][0] != record:
            self._made[id] = record, entry_for(self._history, record)
        return self._made[id][1]

    def page(self, before: int | None = None, limit: int = PAGE) -> Page:
        """The latest entries below `before`. Ids never move, so paging is safe during play."""
        entries: list[Entry] = []
        end = len(self._history.records)
        id = end if before is None else min(before, end)
        while id > 0 and len(entries) < limit:
            id -= 1
            if not (found := self.entry(id)).empty:
                entries.append(found)
        return Page(entries=entries[::-1], earlier=id if id > 0 else None)

    def since(self, version: int) -> list[Entry]:
        """The entries that are new or changed for someone who last saw this version."""
        news = {}
        for move in range(version + 1, len(self._history.records)):
            for changed in self._history.revisions.touched.get(move, ()):
                if may_read(self._history, self.reader, changed):
                    news[changed] = self.entry(changed)
            if not (own := self.entry(move)).empty:
                news[move] = own
        return list(news.values())

    def retold_since(self, version: int) -> bool:
        """Whether the names or pins in older entries have changed since, or who may remove them."""
        chapter = self._history.chapter
        unpinned = board_view(chapter, self.reader).unnamed
        return version < max(self._history.retitled, chapter.recast, unpinned)


def entry_for(history: History, record: Record[Event], *, chores: bool = True) -> Entry:
    """`chores` are the referee's words on the table itself: seats, locks, undoing and so on."""
    game = history.games[record.game]
    text = "" if history.revisions.is_replaced(record.seq) else record.text
    lines = [housekeeping.tell(game, record, event) for event in record.events if chores]
    characters = history.characters_before(record.seq)
    if record.events and record.seat and (name := history.reveals.names.get(record.seq)):
        lines.append(_("{who} reveals “{name}”.", who=Who(record.seat), name=name))
    said, by, news, chapter = _NOTHING_SAID, record.seat, record.plays, 0
    for event in reversed(record.events):
        if isinstance(event, Said):
            said = event
        elif isinstance(event, Started):
            by = None  # A game's first move is made for everyone, and is not the mover's own doing.
            news, chapter = _opening(history, record, kept=event.keep)
    plays = tell_in_character(game, news, characters, by)
    hints = housekeeping.hints(game, record) if chores else ()
    chosen = choices.tell(record.events)
    return Entry(
        id=record.seq,
        at=record.at,
        seat=record.seat,
        text=text,
        told=(*map(told, filter(None, lines)), *plays, *chosen, *hints),
        removable=record.removable,
        narration=record.role == game.narrator.id,
        stand_in=record.stand_in,
        corrected=bool(text) and record.seq in history.revisions.corrected,
        undone=record.seq in history.revisions.undone,
        to=said.to,
        aside=said.aside,
        model=bool(text) and record.stand_in and Voiced() in record.events,
        character="" if said.aside else characters.get(record.seat or "", ""),
        picture=said.picture,
        description=said.description,
        chapter=chapter,
    )


def _opening(
    history: History, record: Record[Event], *, kept: bool
) -> tuple[tuple[Event, ...], int]:
    """What is told of a game's first move, and its chapter. To keep one's role is not to join."""
    earlier = [chapter for chapter in history.chapters if chapter.first < record.seq]
    if not earlier:
        return record.plays, 0
    goes_on = kept and earlier[-1].game.id == record.game
    roles = earlier[-1].state.cast.roles if goes_on else {}
    news = [p for p in record.plays if not (isinstance(p, Joined) and roles.get(p.seat) == p.role)]
    return tuple(news), 0 if record.seq in history.revisions.undone else len(earlier) + 1
