"""A game's state, folded from its moves, with states kept along the way to go back to."""

from collections.abc import Sequence
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Event, Options
from facedown.engine.game import AnyGame
from facedown.tables.log.chapters.snapshot import thaw
from facedown.tables.log.record import Record

STRIDE = 64
"""Moves between kept states, so that an undo folds only a few however long the game is."""


class Folding:
    """A place is a number of moves. Whoever changes `moves` says so here."""

    def __init__(self, game: AnyGame, options: Options, moves: Sequence[Record[Event]]) -> None:
        self._game = game
        self._moves = moves
        self._state = game.start(options)
        self._place = 0
        self._kept = {0: self._state}
        self._snapshots: dict[int, str] = {}
        """Kept states as they were stored, until one is needed."""
        self._revisions = 0
        self._doubts: dict[int, tuple[int, int]] = {}
        """For each kept state that revisions may have changed: the first of them, and how many."""

    @property
    def state(self) -> Any:
        if self._place != len(self._moves):
            self.fold()
        return self._state

    def fold(self, at_most: int | None = None) -> bool:
        """Go on towards the latest move, and say whether that has been reached."""
        end = len(self._moves)
        if self._place != end:
            self._resume(end)
            for _ in range(self._place, end)[:at_most]:
                if self._place == end:
                    break
                state = self._state
                for event in self._moves[self._place].plays:
                    state = referee.evolve(self._game, state, event)
                self._advance(state)
        return self._place == end

    def added(self, state: Any, snapshot: str | None) -> None:
        if snapshot is not None:
            self._snapshots[len(self._moves)] = snapshot
        if state is not None and self._place == len(self._moves) - 1:
            self._advance(state)

    def taken_back(self) -> None:
        for known in (self._kept, self._snapshots, self._doubts):
            known.pop(len(self._moves) + 1, None)
        self._resume(len(self._moves))

    def revised(self, place: int) -> None:
        """The move after this place has other words, which later states may be showing."""
        self._revisions += 1
        for later in range(place - place % STRIDE + STRIDE, len(self._moves) + 1, STRIDE):
            first, count = self._doubts.get(later, (self._revisions, 0))
            self._doubts[later] = first, count + 1
        self._resume(place)

    def _advance(self, state: Any) -> None:
        self._state = state
        self._place += 1
        if self._place % STRIDE:
            return
        doubt = self._doubts.pop(self._place, None)
        unchanged = doubt and state == self._known(self._place)
        self._kept[self._place] = state
        if unchanged:  # Games soon stop showing a line, and from there on nothing has changed.
            self._doubts = {at: other for at, other in self._doubts.items() if other != doubt}
            self._resume(len(self._moves))

    def _resume(self, place: int) -> None:
        """Go to the latest state that is known, at or before this place."""
        for earlier in range(place - place % STRIDE, -1, -STRIDE):
            if earlier <= self._place <= place:
                return
            if earlier not in self._doubts and (state := self._known(earlier)) is not None:
                self._state, self._place = state, earlier
                return

    def _known(self, place: int) -> Any:
        snapshot = self._snapshots.pop(place, None)
        if snapshot is not None and place not in self._kept:
            self._kept[place] = thaw(self._game, snapshot)
        return self._kept.get(place)
