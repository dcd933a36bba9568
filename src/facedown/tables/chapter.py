"""One game in a table's story: the moves that still stand, and the state that they fold to."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from typing import Any

from facedown.engine import referee
from facedown.engine.game import AnyGame
from facedown.engine.improv import Idea, Notes
from facedown.engine.parts import Event, Options, Seat
from facedown.engine.words import Credit
from facedown.tables.record import Record

_STRIDE = 64
"""Moves between kept states, so that an undo folds only a few however long the game is."""


class Chapter:
    def __init__(self, game: AnyGame, options: Options, first: int) -> None:
        self.game = game
        self.options = options
        self.first = first
        """The version at which it began."""
        self.standing: list[Record[Event]] = []

        self.used: Counter[int] = Counter()
        """What has been drawn from the pack."""
        self.notes: dict[Seat, Notes] = {}
        self.ideas: dict[Seat, Idea] = {}
        self.acted_on: set[Seat] = set()
        """The seats that have moved or spoken since they got their idea."""

        self.under_way = False
        """Whether the narrator has begun to play, and so the table has gathered."""

        self._state = game.start(options)
        self._folded = 0
        self._kept = [self._state]
        self._credits: Sequence[Credit] | None = None

    @property
    def state(self) -> Any:
        while self._folded < len(self.standing):
            self._fold_next()
        return self._state

    @property
    def credits(self) -> Sequence[Credit]:
        """Empty until the game is over."""
        if self.state.cast.status != "over":
            return ()
        if self._credits is None:
            self._credits = self.game.credits([e for move in self.standing for e in move.plays])
        return self._credits

    def add(self, record: Record[Event], state: Any = None) -> None:
        """A move that has just been decided brings its `state`, which saves folding it twice."""
        self.standing.append(record)
        if not record.events and record.role == self.game.narrator.id:
            self.under_way = True
        if state is not None and self._folded == len(self.standing) - 1:
            self._advance(state)

    def take_back(self) -> None:
        self.standing.pop()
        self._rewind(len(self.standing))

    def revise(self, record: Record[Event]) -> None:
        """Swap in a move whose text has changed, since the state may be showing it."""
        place = bisect_left(self.standing, record.seq, key=lambda move: move.seq)
        if place < len(self.standing) and self.standing[place].seq == record.seq:
            self.standing[place] = record
            self._refold(place)

    def _refold(self, place: int) -> None:
        """Only until the state is as it was, since games soon stop showing a line."""
        kept, latest, folded = self._kept.copy(), self._state, self._folded
        self._rewind(place)
        while self._folded < folded:
            self._fold_next()
            if self._folded % _STRIDE == 0 and self._state == kept[len(self._kept) - 1]:
                self._kept += kept[len(self._kept) :]
                self._state, self._folded = latest, folded

    def _fold_next(self) -> None:
        state = self._state
        for event in self.standing[self._folded].plays:
            state = referee.evolve(self.game, state, event)
        self._advance(state)

    def _advance(self, state: Any) -> None:
        self._state = state
        self._folded += 1
        if self._folded % _STRIDE == 0:
            self._kept.append(state)

    def _rewind(self, place: int) -> None:
        self._credits = None
        if place < self._folded:
            del self._kept[place // _STRIDE + 1 :]
            self._state = self._kept[-1]
            self._folded = place // _STRIDE * _STRIDE
