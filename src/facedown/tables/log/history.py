"""A table's log in memory, and all that follows from it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from facedown.engine.base import Event, Seat
from facedown.engine.board import BoardEvent, PinChanged, Unpinned
from facedown.engine.characters import Characters
from facedown.engine.game import AnyGame
from facedown.engine.words import _
from facedown.storage import Row
from facedown.tables import events as e
from facedown.tables.errors import Damaged
from facedown.tables.log import room
from facedown.tables.log.added_packs import AddedPacks
from facedown.tables.log.album import Album, Portrait
from facedown.tables.log.chapters.chapter import Chapter, TakenBack
from facedown.tables.log.chapters.pinboard import Pinboard
from facedown.tables.log.characters import CharacterNames
from facedown.tables.log.erasure.eraser import Eraser, taken_down
from facedown.tables.log.record import Record, from_row, to_row
from facedown.tables.log.reveals import Reveals
from facedown.tables.log.revisions import Revisions
from facedown.tables.log.size import Size
from facedown.tables.log.tokens import Tokens
from facedown.tables.pacing import Pace

STEP = 50
"""Moves taken in or folded between looks at the pace."""
_A_PAST = 20
"""Moves after which there is more story than a newcomer takes in at a glance."""


@contextmanager
def _suspecting_damage() -> Iterator[None]:
    try:
        yield
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError) as error:
        raise Damaged(
            _("This table cannot be opened: its moves do not follow from one another.")
        ) from error


class History:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self.games = games
        self.records: list[Record[Event]] = []
        """With every line in its latest wording: a removed one is simply not here."""
        self.chapters: list[Chapter] = []
        self.begun: list[Chapter] = []
        """Those, and any whose beginning has been undone."""
        self.room = room.EMPTY_ROOM
        self.tokens = Tokens()
        self.requests: set[tuple[Seat | None, str]] = set()
        self.last_signs: dict[Seat, int] = {}
        """When each person last moved, or was given their seat."""
        self.latecomers: set[Seat] = set()
        """Those who were given their seat well into the story, and have not moved since."""
        self._pinnings = 0
        """People's moves at the board, which are no part of the story."""
        self.pinned_in: dict[str, list[int]] = {}
        """The moves that made or changed each pin."""
        self.reveals = Reveals()
        self.revisions = Revisions()
        self._characters = CharacterNames(self.records, self.revisions.undone)
        self.album = Album()
        self.eraser = Eraser(self.records, self.pinned_in, self.album)
        self.left_over: dict[int, int] = {}
        """The rows that still held removed words when they were read, each with its length."""
        self.added_packs = AddedPacks()
        self.size = Size()
        self.epoch = 0
        """The version of the latest undo, redo or new game, after which no older prompt is good."""
        self.retitled = 0
        """The version at which someone last got a new name, or became the host."""

    @property
    def version(self) -> int:
        return len(self.records) - 1

    @property
    def chapter(self) -> Chapter:
        return self.chapters[-1]

    @property
    def has_a_past(self) -> bool:
        return self.version - self._pinnings >= _A_PAST

    @property
    def portraits(self) -> Mapping[Seat, Portrait]:
        """Less those of an earlier story, which are kept in case starting this one is undone."""
        if not (portraits := self.album.portraits):
            return portraits
        began = max((chapter.first for chapter in self.chapters if not chapter.kept), default=0)
        return {seat: portrait for seat, portrait in portraits.items() if portrait.entry > began}

    def introductions(self, versions: range) -> list[Record[Event]]:
        """The moves that seat someone or name a character, with no walk through a long game."""
        return self._characters.moves(versions)

    def characters_before(self, version: int) -> Characters:
        """Less any that goes by its player's own name."""
        names = self.room.names
        return {
            seat: name
            for seat, name in self._characters.before(version).items()
            if name.casefold() != names[seat].casefold()
        }

    def read(self, rows: Iterable[Row]) -> None:
        """Take in stored rows, and make sure that they fold."""
        self.take_in(rows)
        self.fold(self.chapter)

    def take_in(self, rows: Iterable[Row]) -> None:
        with _suspecting_damage():
            for row in rows:
                if row.seq != len(self.records):
                    raise Damaged(
                        _(
                            "This table cannot be opened: the record of move {move} is missing.",
                            move=len(self.records),
                        )
                    )
                self.add(from_row(row, self.games), row)

    def fold(self, chapter: Chapter, at_most: int | None = None) -> bool:
        """Bring a game's state nearer to the latest move, and say whether it has got there."""
        with _suspecting_damage():
            return chapter.folding.fold(at_most)

    async def settle(self) -> None:
        """Fold every game up to date, a little at a time so that other tables go on."""
        await self.added_packs.settle()
        pace = Pace()
        for chapter in self.chapters:
            while not self.fold(chapter, STEP):
                await pace.keep()
            if chapter.owes_credits:
                await chapter.roll_credits()
                await pace.keep()

    def add(self, record: Record[Event], row: Row, state: Any = None) -> None:
        """A move that has just been decided brings its `state`, which saves folding it twice."""
        erased = self.eraser.erased_by(record) if record.events else ()
        self.records.append(record)
        self.size.add(record, len(row.body))
        if record.request is not None:
            self.requests.add((record.seat, record.request))
        if record.seat is not None and not record.stand_in:
            self.last_signs[record.seat] = record.at
            self.latecomers.discard(record.seat)
            if record.seat == self.room.host and self.room.votes:
                self.room = room.evolve(self.room, e.VotesEnded())
        if record.events:
            for event in record.events:
                self.room = room.evolve(self.room, event)
                self._note(record, event)
            for earlier in erased:
                self._erase(earlier)
            self.album.note(record)
            self.chapter.pack = self.room.pack
        chapter = self.chapters[-1]
        if (record.events or record.stand_in) and chapter.choices.note(record):
            chapter.taken_back.clear()  # the story has gone another way
        self.revisions.note(record, chapter.moves)
        touched = self.revisions.touched.get(record.seq, ())
        if self.epoch == record.seq:
            chapter.board.wind(record.seq, touched, self.revisions.undone)
        for entry in touched:
            if self._characters.reconsider(entry):
                self.retitled = record.seq
        if record.plays:
            self._characters.note(record)
            chapter.add(record, state, row.snapshot)

    def _note(self, record: Record[Event], event: Event) -> None:
        match event:
            case e.Started():
                if event.format > e.FORMAT:
                    raise Damaged(
                        _(
                            "This table cannot be opened: "
                            "it was stored by a newer release of Facedown."
                        )
                    )
                self._begin(record, event)
            case e.Seated() if record.plays:  # or else this game is over, and its credits stand
                self.chapter.note_return(self.room, event)
            case e.TokenIssued():
                self.tokens.issue(event.seat, event.hash, record.seq)
                self.last_signs[event.seat] = record.at
                if self.has_a_past:
                    self.latecomers.add(event.seat)
            case e.Unseated():
                self.tokens.end(event.seat)
            case e.Renamed() | e.HostChosen():
                self.retitled = record.seq
            case e.Undone():
                self._undo(record, event)
            case e.Redone():
                self._redo(record, event)
            case BoardEvent():
                self._note_pin(record, event)
            case e.Rewritten():
                self.eraser.note(record.seq, event)
                self._rewrite(event)
            case e.PackAdded():
                self.eraser.note(record.seq, event)
                self.added_packs.note(event)
            case e.PackRemoved():
                self.added_packs.note(event)
            case _:
                self.chapter.note(record, event)

    def _begin(self, record: Record[Event], event: e.Started) -> None:
        game = self.games[record.game]
        chapter = Chapter(game, game.read_options(event.options), record.seq)
        if event.keep:
            chapter.kept, chapter.board = True, Pinboard(record.seq, self.chapter.board.pins)
        if self.chapters:
            self.chapter.taken_back.clear()
        self.chapters.append(chapter)
        self.begun.append(chapter)
        self.epoch = record.seq

    def _undo(self, record: Record[Event], event: e.Undone) -> None:
        self.epoch = record.seq
        if event.entry != self.chapter.first:
            self.chapter.take_back(event.entry, event.narration)
            return
        sequel, narration = self.chapters.pop(), event.narration or ()
        self.chapter.taken_back.append(
            TakenBack(entry=event.entry, narration=narration, pages=(), sequel=sequel)
        )
        self._turn_back_to(record, self.chapter)

    def _redo(self, record: Record[Event], event: e.Redone) -> None:
        self.epoch = record.seq
        if (sequel := self.chapter.taken_back[-1].sequel) is None:
            self.chapter.put_back(self.records[event.entry])
            return
        self.chapter.taken_back.pop()
        sequel.revise(self.records[event.entry])  # a name in it may have been removed meanwhile
        if sequel.kept:
            sequel.board.carry(record.seq, self.chapter.board.pins, self.revisions.undone)
        self.chapters.append(sequel)
        self._turn_back_to(record, sequel)

    def _turn_back_to(self, record: Record[Event], chapter: Chapter) -> None:
        self.room = room.evolve(self.room, e.PackChosen(pack=chapter.pack))
        self.retitled = record.seq

    def _note_pin(self, record: Record[Event], event: BoardEvent) -> None:
        self._pinnings += not record.stand_in
        # What a bot unpins is only put away, since its step may be undone.
        if isinstance(event, Unpinned) and not record.stand_in:
            for chapter in self.begun:
                chapter.board.forget(record.seq, event)
            self.revisions.touch(record, *self.reveals.forget(event.pin))
            return
        if isinstance(event, PinChanged) and not record.stand_in and (gone := taken_down(event)):
            for chapter in self.begun:
                chapter.board.blank(record.seq, event.pin, gone)
        self.chapter.board.note(record.seq, event)
        self.pinned_in.setdefault(event.pin, []).append(record.seq)
        # A bot's own line tells of what it reveals.
        if isinstance(event, PinChanged) and event.secret is False and not record.stand_in:
            self.reveals.note(record.seq, event.pin, self.chapter.board.pins)

    def _erase(self, record: Record[Event]) -> None:
        self.left_over.setdefault(record.seq, self.size.rows[record.seq])
        self.size.erase(self.records[record.seq], record, len(to_row("", record).body))
        self.records[record.seq] = record

    def _rewrite(self, event: e.Rewritten) -> None:
        old = self.records[event.entry]
        record = self.records[event.entry] = old.reworded(event.wording, labels=event.labels)
        self.size.rewrite(old, record)
        for chapter in self.chapters:
            chapter.revise(record)
