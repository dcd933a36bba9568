"""The whole story so far, game by game, for one reader to download."""

from collections.abc import Iterator, Sequence

from facedown.engine.base import View
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import Credit
from facedown.tables.log.history import History
from facedown.tables.story.entries import Entry, entry_for
from facedown.tables.story.reader import Reader, read


class Part(Frozen):
    game: AnyGame
    view: View
    """A spectator's."""
    began: int
    entries: Iterator[Entry]
    credits: Sequence[Credit]


class Book:
    def __init__(self, history: History, reader: Reader) -> None:
        self.language = reader.language
        self.names = history.room.names
        ends = [chapter.first for chapter in history.chapters[1:]] + [len(history.records)]
        self.parts = [
            Part(
                game=chapter.game,
                view=chapter.game.view(chapter.state, None),
                began=history.records[chapter.first].at,
                entries=_kept(history, reader, range(chapter.first, end)),
                credits=chapter.credits,
            )
            for chapter, end in zip(history.chapters, ends, strict=True)
        ]


def _kept(history: History, reader: Reader, versions: range) -> Iterator[Entry]:
    """Without what was undone, and without the table's housekeeping."""
    for version in versions:
        found = entry_for(history, read(history, reader, version), chores=False)
        if not (found.empty or found.undone or found.aside):
            yield found
