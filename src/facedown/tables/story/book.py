"""The whole story so far, chapter by chapter, for one reader to keep."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from facedown.engine.base import Event, Seat
from facedown.engine.board import Pin
from facedown.engine.cards import Card
from facedown.engine.common import Joined
from facedown.engine.frozen import Frozen, replace
from facedown.engine.game import AnyGame
from facedown.engine.words import ENGLISH, Credit, Language, Words, spelt
from facedown.tables.log.chapters.chapter import Chapter
from facedown.tables.log.history import History
from facedown.tables.log.record import Record
from facedown.tables.story.contents import Heading, contents
from facedown.tables.story.entries import Entry, entry_for
from facedown.tables.story.passages import Passage, passages
from facedown.tables.story.reader import Reader, read, read_board

_OLD_HINT = re.compile(
    r"\s*\(Hint(?: for .*)?: .*\Z"
    r"|\A.*, (?:name where you really are and a real place|say how you get nearer, or leave it"
    r"|the attempt has failed\. Say how|say what gets in the way\. Red).*\Z"
)


class Member(Frozen):
    """One of a chapter's cast."""

    seat: Seat
    role: Words
    characters: Sequence[str] = ()
    bot: bool = False
    picture: str = ""
    description: str = ""
    """Of the picture."""


class Part(Frozen):
    title: Words
    untitled: bool = False
    game: AnyGame
    began: int = 0
    """Nought, in a story that has no dates."""
    cast: Sequence[Member] = ()
    passages: Iterable[Passage]
    """Made as they are read, and so only once."""
    board: Sequence[Pin] = ()
    credits: Sequence[Credit] = ()


class Book(Frozen):
    language: Language
    names: Mapping[Seat, str]
    parts: Sequence[Part]


def book_of(history: History, reader: Reader) -> Book:
    chapters = zip(history.chapters, contents(history), strict=True)
    parts = [_part(history, reader, chapter, heading) for chapter, heading in chapters]
    return Book(language=reader.language, names=history.room.names, parts=parts)


def _part(history: History, reader: Reader, chapter: Chapter, heading: Heading) -> Part:
    entries = (_entry(history, reader, version) for version in heading.versions)
    return Part(
        title=heading.title,
        untitled=heading.untitled,
        game=chapter.game,
        began=heading.began,
        cast=list(_cast(history, chapter, heading.versions)),
        passages=passages(entries, lambda entry: _is_news(entry, history.records[entry.id])),
        board=read_board(chapter, reader),
        credits=chapter.credits,
    )


def _cast(history: History, chapter: Chapter, versions: range) -> Iterator[Member]:
    """Everyone who took part, with every character that they played."""

    def tale(version: int) -> int:
        """Chapters that go on from one another have the same characters, and so the same faces."""
        return sum(other.first <= version and not other.kept for other in history.chapters)

    roles: dict[Seat, str] = {}
    played: dict[Seat, list[str]] = defaultdict(lambda: [""])
    for play in (play for move in history.introductions(versions) for play in move.plays):
        if isinstance(play, Joined):
            roles[play.seat] = play.role
        elif named := play.naming():
            seat, name = named
            played[seat][-1:] = [name] if name else [played[seat][-1], ""]  # renamed, or gone

    for seat, role in roles.items():
        if seat in chapter.returned:
            continue
        member = Member(
            seat=seat,
            role=chapter.game.role(role).title,
            characters=list(dict.fromkeys(filter(None, played[seat]))),
            bot=seat in history.room.stand_ins and seat not in history.tokens.owned,
        )
        if (face := history.album.portraits.get(seat)) and tale(face.entry) == tale(chapter.first):
            member = replace(member, picture=face.picture, description=face.description)
        yield member


def _entry(history: History, reader: Reader, version: int) -> Entry:
    """Without the table's housekeeping, and without hints."""
    entry = entry_for(history, read(history, reader, version), chores=False)
    return replace(entry, text=without_old_hint(entry.text)) if entry.stand_in else entry


def without_old_hint(text: str) -> str:
    """In format 1, bots wrote their hints into their lines."""
    return _OLD_HINT.sub("", text)


def _is_news(entry: Entry, record: Record[Event]) -> bool:
    """Whether the referee tells of what people made up or chose, rather than of the cards."""
    if not record.plays:
        return True
    if any(isinstance(play, Joined) for play in record.plays):
        return False  # the cast says as much
    return any(play.without_labels() != play for play in record.plays) and not any(
        isinstance(piece, Card) for told in entry.told for piece in spelt(told.words, ENGLISH)
    )
