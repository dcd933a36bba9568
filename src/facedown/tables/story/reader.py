"""Who may read what. Every page, reply, download and saved table gets its moves from `read`."""

from facedown.engine.base import Event, Seat
from facedown.engine.board import BoardEvent, Pin
from facedown.engine.frozen import Frozen, replace
from facedown.engine.words import ENGLISH, Language
from facedown.tables import events as e
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.log.chapters.chapter import Chapter
from facedown.tables.log.history import History
from facedown.tables.log.record import Record


class Reader(Frozen):
    seat: Seat | None = None
    """Nobody's, for a spectator."""
    language: Language = ENGLISH
    keeper: bool = False
    """Whoever holds the database, and must be able to carry every seat's secrets elsewhere."""


SPECTATOR = Reader()
KEEPER = Reader(keeper=True)


def read(history: History, reader: Reader, version: int) -> Record[Event]:
    """The move that led to this version, less all that this reader may not know of the table.

    A game's own events stay, since each game's `tell` decides what is said of its cards.
    """
    record = history.records[version]
    if not record.events:
        return record
    if not may_read(history, reader, version):
        return Record(seq=record.seq, game=record.game)  # not even who moved, or when
    known = tuple([event for event in record.events if _knows(history, reader, version, event)])
    return record if len(known) == len(record.events) else replace(record, events=known)


def may_read(history: History, reader: Reader, version: int) -> bool:
    """False for other people's whispers, and for their corrections and removals."""
    record = history.records[version]
    for event in record.events:
        if isinstance(event, e.Said) and event.to:
            return reader.keeper or reader.seat == record.seat or reader.seat in event.to
        if isinstance(event, e.Rewritten):
            return may_read(history, reader, event.entry)
    return True


def board_view(chapter: Chapter, reader: Reader) -> BoardView:
    """A game's board as it stands. Secret pins go with the narrator's role, whoever has it."""
    narrates = chapter.state.cast.roles.get(reader.seat) == chapter.game.narrator.id
    return chapter.board.narrators if narrates or reader.keeper else chapter.board.public


def read_board(chapter: Chapter, reader: Reader) -> tuple[Pin, ...]:
    return board_view(chapter, reader).pins


def may_see(history: History, reader: Reader, picture: str) -> bool:
    """Whether this reader may read any line, pin or portrait that shows this picture."""
    for place in history.album.places_of(picture):
        if place.kind == "line":
            seen = may_read(history, reader, int(place.id))
        elif place.kind == "pin":
            boards = (read_board(chapter, reader) for chapter in history.chapters)
            seen = any(pin.picture == picture for pins in boards for pin in pins)
        else:
            seen = True
        if seen:
            return True
    return False


def _knows(history: History, reader: Reader, version: int, event: Event) -> bool:
    match event:
        case e.TokenIssued() | e.AlertsSet() | e.SeatAsked() | e.AskRefused():
            return False
        case BoardEvent():
            # Others get the board as it stands, and of its past only what was revealed.
            return reader.keeper or version in history.reveals.names
        case e.CopiesErased() | e.PackAdded():
            return reader.keeper
        case e.Rewritten():
            return history.revisions.corrected[event.entry] == version  # or it was taken back
        case e.Suggested() | e.IdeaUsed() | e.Noted():
            return reader.keeper or reader.seat == event.seat
        case _:
            return True
