"""A story's chapters, one for each game that has been played at the table."""

from facedown.engine.characters import Characters
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import Words, _
from facedown.tables.log.history import History


class Heading(Frozen):
    number: int
    title: Words
    game: AnyGame
    began: int
    versions: range
    kept: bool
    """Whether it goes on from the chapter before."""
    characters: Characters
    """As they were at its end."""


def contents(history: History) -> list[Heading]:
    ends = [chapter.first for chapter in history.chapters[1:]] + [len(history.records)]
    return [
        Heading(
            number=number,
            title=chapter.game.public(chapter.state).heading
            or _("A game of {game}", game=chapter.game.title),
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
        for number, (chapter, end) in enumerate(zip(history.chapters, ends, strict=True), 1)
    ]
