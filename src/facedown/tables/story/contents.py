"""A story's chapters, one for each game that has been played at the table."""

from facedown.engine.characters import Characters
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import Words, _
from facedown.tables.log.history import History


class Heading(Frozen):
    number: int
    title: Words
    untitled: bool
    """Whether that title is only a stand-in."""
    game: AnyGame
    began: int
    versions: range
    kept: bool
    """Whether it goes on from the chapter before."""
    characters: Characters
    """As they were at its end."""


def contents(history: History) -> list[Heading]:
    ends = [chapter.first for chapter in history.chapters[1:]] + [len(history.records)]
    titles = [chapter.game.public(chapter.state).heading for chapter in history.chapters]
    chapters = zip(history.chapters, titles, ends, strict=True)
    return [
        Heading(
            number=number,
            title=title or _stand_in(history, number),
            untitled=not title,
            game=chapter.game,
            began=history.records[chapter.first].at,
            versions=range(chapter.first, end),
            kept=chapter.kept,
            characters={
                seat: name
                for seat, name in history.characters_before(end).items()
                if seat in chapter.state.cast.roles
            },
        )
        for number, (chapter, title, end) in enumerate(chapters, 1)
    ]


def _stand_in(history: History, number: int) -> Words:
    if history.chapters[1:]:
        return _("Chapter {number}", number=number)
    return _("A game of {game}", game=history.chapter.game.title)
