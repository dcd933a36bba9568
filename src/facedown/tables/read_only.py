"""All that can be asked of a table without changing it. `table.py` adds the moves."""

from collections.abc import Collection, Sequence
from typing import Any

from facedown.engine.base import Event, Seat
from facedown.engine.board import Pin
from facedown.engine.dealer import Dealer
from facedown.engine.improv.scene import Scene
from facedown.engine.words import Language
from facedown.storage import Store
from facedown.tables.audience import Audience
from facedown.tables.codes import hashed
from facedown.tables.errors import LockedOut, WrongToken
from facedown.tables.glance import Glance, glance
from facedown.tables.library import Library
from facedown.tables.log.chapters.board_view import BoardView
from facedown.tables.log.history import History
from facedown.tables.log.record import Record
from facedown.tables.log.room import Ask, Room
from facedown.tables.pictures import Pictures
from facedown.tables.register import Clock, Register
from facedown.tables.rules.bots import ideas
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.people import asks
from facedown.tables.rules.people.absence import Absence, absence
from facedown.tables.rules.people.host import is_back
from facedown.tables.rules.story.board import earlier_pins
from facedown.tables.story.book import Book, book_of
from facedown.tables.story.contents import Heading, contents
from facedown.tables.story.entries import Entries, Story
from facedown.tables.story.on_show import OnShow, on_show
from facedown.tables.story.reader import Reader, board_view, read_board
from facedown.tables.story.recap import Recap, has_missed_much, recap
from facedown.tables.story.search import Index
from facedown.tables.view import TableView, seated, spectators


class ReadOnlyTable:
    def __init__(
        self,
        code: str,
        history: History,
        library: Library,
        store: Store,
        dealer: Dealer,
        clock: Clock,
        audience: Audience,
    ) -> None:
        self.code = code
        self.audience = audience
        self._history = history
        self._library = library
        self._store = store
        self._dealer = dealer
        self._views: dict[Seat | None, TableView] = {}
        self._entries: Entries = {}
        self._indexes: dict[Language, Index] = {}
        self._clock = clock
        self._register = Register(clock)
        self._key = ""

    @property
    def version(self) -> int:
        return self._history.version

    @property
    def room(self) -> Room:
        return self._history.room

    @property
    def pictures(self) -> Pictures:
        return Pictures(self.code, self._history, self._store, self._clock)

    @property
    def library(self) -> Library:
        """The server's, and this table's own packs."""
        return self._history.added_packs.beside(self._library)

    @property
    def just_undone(self) -> bool:
        return bool(self._history.chapter.taken_back) and self._history.epoch == self.version

    @property
    def just_begun(self) -> bool:
        return self._history.chapter.just_begun

    @property
    def began(self) -> int:
        """The version at which this chapter did."""
        return self._history.chapter.first

    def since(self, version: int) -> Sequence[Record[Event]]:
        """What kinds of thing have happened. What they say is for `story` to give."""
        return self._history.records[version + 1 :]

    def seat_of(self, token: str) -> Seat | None:
        return self._history.tokens.seats.get(hashed(token))

    def has_issued(self, token: str) -> bool:
        return hashed(token) in self._history.tokens.issued

    def has_ended(self, token: str) -> bool:
        return self.has_issued(token) and self.seat_of(token) is None

    @property
    def key(self) -> str:
        """What an invitation's link has besides the code, to show that it is no guess."""
        if not self._key and (first := next(filter(None, self._history.tokens.issued), None)):
            self._key = hashed(f"{self.code} {first}")[:10]
        return self._key

    def require_seat(self, token: str) -> Seat:
        if (seat := self.seat_of(token)) is None:
            raise WrongToken
        return seat

    def require_open(self) -> None:
        """For anyone without a seat."""
        if self.room.locked:
            raise LockedOut

    def seen_by(self, seat: Seat | None) -> TableView:
        known = self._views
        if not known:
            known[None] = spectators(self._history)
        if seat is not None and seat not in known:
            known[seat] = seated(self._history, known[None], seat)
        return known[seat]

    def absence(self, asker: Seat | None = None) -> Absence:
        return absence(self._history, self._register.roll(), asker)

    def asks_put_to(self, seats: Collection[Seat]) -> list[Ask]:
        """The asks for a seat back that any of these may answer now."""
        if not (room := self.room).asks:
            return []
        public, present = self.seen_by(None), self.audience.present
        narrators = [s for s, role in public.view.roles.items() if role == public.game.narrator.id]
        return [
            ask
            for ask in asks.waiting(room)
            if any(asks.may_answer(room, narrators, present, seat, ask.seat) for seat in seats)
        ]

    @property
    def host_is_back(self) -> bool:
        return is_back(self._history, self.audience.here)

    async def settled(self) -> None:
        """Wait out any folding, which a look at the table would otherwise do all at once."""
        await self._history.settle()

    def forget_views(self) -> None:
        """Let go of all that can be made again. It is worth keeping only in a flurry of moves."""
        self._views, self._entries = {}, {}

    def story(self, reader: Reader) -> Story:
        return Story(self._history, reader, self._entries)

    def board(self, reader: Reader) -> tuple[Pin, ...]:
        return read_board(self._history.chapter, reader)

    def earlier_pins(self, seat: Seat | None) -> list[Pin]:
        return list(earlier_pins(self._history, seat).values()) if seat else []

    def index(self, language: Language) -> Index:
        return self._indexes.setdefault(language, Index(self._history, language))

    def board_view(self, reader: Reader) -> BoardView:
        return board_view(self._history.chapter, reader)

    def book(self, reader: Reader) -> Book:
        return book_of(self._history, reader)

    def contents(self) -> list[Heading]:
        return contents(self._history)

    def on_show(self) -> OnShow | None:
        return on_show(self._history)

    def recap(self, reader: Reader) -> Recap:
        return recap(self._history, reader)

    def has_missed_much(self, seat: Seat) -> bool:
        return has_missed_much(self._history, seat, self._register.roll().now)

    def glance(self) -> Glance:
        return glance(self.code, self._history)

    def scene(self, seat: Seat) -> Scene[Any, Any]:
        """What a bot in this seat knows."""
        return ideas.scene(self.draft(), seat)

    def has_heard(self, seat: Seat, request: str | None) -> bool:
        return (seat, request) in self._history.requests

    def draft(self) -> Draft:
        return Draft(self._history, self.library, self._dealer, self._register.roll())
