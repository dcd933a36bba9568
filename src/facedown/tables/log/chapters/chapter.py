"""One game in a table's story: the moves that still stand, and the state that they fold to."""

import asyncio
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.base import Event, Options, Seat
from facedown.engine.common import Joined, Left
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.improv.scene import Idea
from facedown.engine.words import Credit
from facedown.tables import events as e
from facedown.tables.log.chapters.choices import Choices, Stage
from facedown.tables.log.chapters.folding import STRIDE, Folding
from facedown.tables.log.chapters.notebook import Notebook, Page
from facedown.tables.log.chapters.pinboard import Pinboard
from facedown.tables.log.chapters.returning import in_latest_seats
from facedown.tables.log.chapters.snapshot import freeze
from facedown.tables.log.record import Record
from facedown.tables.log.room import Room
from facedown.tables.pacing import aside

_SNAPSHOT_EVERY = 2 * STRIDE
_OPENING = 40
_SHORT = 1000
"""Moves whose credits take no more than a few milliseconds."""


class TakenBack(Frozen):
    """An undone move, with all that went with it."""

    entry: int
    narration: tuple[int, ...]
    pages: Sequence[Page]
    stages: Sequence[Stage] = ()
    sequel: "Chapter | None" = None
    """The game that it began, if it was `play_again`."""


class Chapter:
    def __init__(self, game: AnyGame, options: Options, first: int) -> None:
        self.game = game
        self.options = options
        self.first = first
        """The version at which it began."""
        self.kept = False
        """Whether it goes on from the chapter before."""
        self.pack = ""
        """Its latest, for when an undo or a redo turns the table back to this game."""
        self.moves: list[Record[Event]] = []
        self.taken_back: list[TakenBack] = []
        """Since the latest move was made, the last to be undone last."""

        self.used: Counter[int] = Counter()
        """What has been drawn from the pack."""
        self.notebook = Notebook()
        self.choices = Choices()
        self.board = Pinboard(first)
        self.ideas: dict[Seat, Idea] = {}
        self.acted_on: set[Seat] = set()
        """The seats that have used their idea."""
        self.speakers: set[Seat] = set()
        """Those who have added a line to the story, other than a whisper or table talk."""

        self.returned: dict[Seat, Seat] = {}
        """For each seat that was left, the next to be taken under the same name."""
        self.under_way = False
        """Whether the narrator has begun to play, and so the table has gathered."""
        self.recast = first
        """The version at which the narrator's role last changed hands."""

        self.folding = Folding(game, options, self.moves)
        self._credits: Sequence[Credit] | None = None
        self._rolling: asyncio.Future[Sequence[Credit]] | None = None

    @property
    def state(self) -> Any:
        return self.folding.state

    @property
    def only_begun(self) -> bool:
        """Whether it follows another game, and no move stands but the one that began it."""
        return self.first > 0 and len(self.moves) == 1 and self.choices.last_tap < 0

    @property
    def just_begun(self) -> bool:
        """Until the narrator's second move. The first sets the scene."""
        opening = self.moves[:_OPENING]
        narrated = sum(move.role == self.game.narrator.id for move in opening)
        return len(opening) < _OPENING and narrated < 2

    @property
    def credits(self) -> Sequence[Credit]:
        """Empty until the game is over."""
        if self.state.cast.status != "over":
            return ()
        if self._credits is None:
            self._credits = self._credits_for(self.moves, self.returned)
        return self._credits

    @property
    def owes_credits(self) -> bool:
        return self._credits is None and self.state.cast.status == "over"

    async def roll_credits(self) -> None:
        """Have them ready. A long game's are worked out on another thread."""
        if len(self.moves) <= _SHORT:
            self._credits = self._credits_for(self.moves, self.returned)
            return
        if self._rolling is None:
            work = aside(self._credits_for, list(self.moves), dict(self.returned))
            self._rolling = asyncio.ensure_future(work)
        rolling = self._rolling
        credits = await asyncio.shield(rolling)
        if self._rolling is rolling:  # or else the game has changed meanwhile
            self._credits = credits

    def _credits_for(
        self, moves: Sequence[Record[Event]], returned: Mapping[Seat, Seat]
    ) -> Sequence[Credit]:
        plays = [play for move in moves for play in move.plays]
        return self.game.credits(in_latest_seats(plays, returned))

    def snapshot_for(self, state: Any) -> str | None:
        """What to store with the next move, which leads to this state. Usually nothing."""
        due = (len(self.moves) + 1) % _SNAPSHOT_EVERY == 0
        return freeze(self.game, state) if due else None

    def add(self, record: Record[Event], state: Any = None, snapshot: str | None = None) -> None:
        self.taken_back.clear()
        self.moves.append(record)
        for play in record.plays:
            if isinstance(play, (Joined, Left)):
                self.ideas.pop(play.seat, None)
                if play.role == self.game.narrator.id:
                    self.recast = record.seq
        if not self.under_way and record.role == self.game.narrator.id:
            self.under_way = not any(isinstance(play, Joined) for play in record.plays)
        self.folding.added(state, snapshot)

    def note(self, record: Record[Event], event: Event) -> None:
        """An event of the table's that bears only on this game."""
        match event:
            case e.Suggested():
                self.ideas.pop(event.seat, None)
                self.acted_on.discard(event.seat)
                if event.idea is not None:
                    self.ideas[event.seat] = event.idea
            case e.IdeaUsed():
                self.acted_on.add(event.seat)
            case e.Noted():
                self.used.update(event.drawn)
                if event.notes is not None:
                    self.notebook.write(record, event.seat, event.notes)
            case e.Said(to=(), aside=False) if record.seat is not None:
                self.speakers.add(record.seat)
            case e.LengthChosen() if event.options is not None:
                self._change_rules(self.game.read_options(event.options))

    def note_return(self, room: Room, event: e.Seated) -> None:
        for seat, name in room.names.items():
            if seat not in room.seats and name.casefold() == event.name.casefold():
                self.returned.setdefault(seat, event.seat)

    def _change_rules(self, options: Options) -> None:
        """Only before play, while the moves do no more than seat people."""
        self.options = options
        self.taken_back.clear()
        self.folding = Folding(self.game, options, self.moves)

    def take_back(self, entry: int, narration: tuple[int, ...] | None) -> None:
        """The latest move, or a choice of way that has been made since."""
        chose = entry == self.choices.last_tap
        stages = self.choices.tear_out(after=entry - 1 if chose else entry)
        pages = () if narration is None else self.notebook.tear_out(after=entry)
        self.taken_back.append(
            TakenBack(entry=entry, narration=narration or (), pages=pages, stages=stages)
        )
        if not chose:
            self.moves.pop()
            self.folding.taken_back()
        self._credits = self._rolling = None

    def put_back(self, record: Record[Event]) -> None:
        taken = self.taken_back.pop()
        self.notebook.put_back(taken.pages)
        self.choices.put_back(taken.stages)
        if record.plays:
            self.moves.append(record)
        self._credits = self._rolling = None

    def revise(self, record: Record[Event]) -> None:
        """Swap in a move whose text has changed, since the state may be showing it."""
        place = bisect_left(self.moves, record.seq, key=lambda move: move.seq)
        if place == len(self.moves) or self.moves[place].seq != record.seq:
            return
        self.moves[place] = record
        self._credits = self._rolling = None
        self.folding.revised(place)
