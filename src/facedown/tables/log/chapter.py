"""One game in a table's story: the moves that still stand, and the state that they fold to."""

import asyncio
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Event, Options, Seat
from facedown.engine.common import Joined, Left
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.improv.scene import Idea
from facedown.engine.words import Credit
from facedown.tables.log.notebook import Notebook, Page
from facedown.tables.log.record import Record
from facedown.tables.log.returning import in_latest_seats
from facedown.tables.log.snapshot import freeze, thaw
from facedown.tables.pacing import aside

_STRIDE = 64
"""Moves between kept states, so that an undo folds only a few however long the game is."""
_SNAPSHOT_EVERY = 2 * _STRIDE
_SHORT = 1000
"""Moves whose credits take no more than a few milliseconds."""


class TakenBack(Frozen):
    """An undone move, with all that went with it."""

    entry: int
    narration: tuple[int, ...]
    pages: Sequence[Page]


class Chapter:
    def __init__(self, game: AnyGame, options: Options, first: int) -> None:
        self.game = game
        self.options = options
        self.first = first
        """The version at which it began."""
        self.moves: list[Record[Event]] = []
        self.taken_back: list[TakenBack] = []
        """Since the latest move was made, the last to be undone last."""

        self.used: Counter[int] = Counter()
        """What has been drawn from the pack."""
        self.notebook = Notebook()
        self.ideas: dict[Seat, Idea] = {}
        self.acted_on: set[Seat] = set()
        """The seats that have used their idea."""

        self.returned: dict[Seat, Seat] = {}
        """For each seat that was left, the next to be taken under the same name."""
        self.under_way = False
        """Whether the narrator has begun to play, and so the table has gathered."""
        self.recast = first
        """The version at which the narrator's role last changed hands."""

        self._state = game.start(options)
        self._folded = 0
        self._kept = {0: self._state}
        """States by the number of standing moves that lead to them."""
        self._snapshots: dict[int, str] = {}
        """The same, as they were stored, until one is needed."""
        self._credits: Sequence[Credit] | None = None
        self._rolling: asyncio.Future[Sequence[Credit]] | None = None

    @property
    def state(self) -> Any:
        if self._folded != len(self.moves):
            self.fold()
        return self._state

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
        if snapshot is not None:
            self._snapshots[len(self.moves)] = snapshot
        if state is not None and self._folded == len(self.moves) - 1:
            self._advance(state)

    def fold(self, at_most: int | None = None) -> bool:
        if self._folded == len(self.moves):
            return True
        self._resume(len(self.moves))
        for _ in range(self._folded, len(self.moves))[:at_most]:
            self._advance(self._next_state())
        return self._folded == len(self.moves)

    def take_back(self, narration: tuple[int, ...] | None) -> None:
        self._forget(len(self.moves))
        entry = self.moves.pop().seq
        pages = () if narration is None else self.notebook.tear_out(after=entry)
        self.taken_back.append(TakenBack(entry=entry, narration=narration or (), pages=pages))
        self._resume(len(self.moves))
        self._credits = self._rolling = None

    def put_back(self, record: Record[Event]) -> None:
        self.notebook.put_back(self.taken_back.pop().pages)
        self.moves.append(record)
        self._credits = self._rolling = None

    def revise(self, record: Record[Event]) -> None:
        """Swap in a move whose text has changed, since the state may be showing it."""
        place = bisect_left(self.moves, record.seq, key=lambda move: move.seq)
        if place == len(self.moves) or self.moves[place].seq != record.seq:
            return
        self.moves[place] = record
        self._credits = self._rolling = None
        for later in range(place - place % _STRIDE + _STRIDE, len(self.moves) + 1, _STRIDE):
            self._forget(later)
        self._resume(place)

    def _next_state(self) -> Any:
        state = self._state
        for event in self.moves[self._folded].plays:
            state = referee.evolve(self.game, state, event)
        return state

    def _advance(self, state: Any) -> None:
        self._state = state
        self._folded += 1
        if self._folded % _STRIDE == 0:
            self._kept[self._folded] = state

    def _resume(self, place: int) -> None:
        """Go to the latest state that is known, at or before this many moves."""
        for earlier in range(place - place % _STRIDE, -1, -_STRIDE):
            if earlier <= self._folded <= place:
                return
            if (state := self._known(earlier)) is not None:
                self._state, self._folded = state, earlier
                return

    def _known(self, place: int) -> Any:
        snapshot = self._snapshots.pop(place, None)
        if snapshot is not None and place not in self._kept:
            self._kept[place] = thaw(self.game, snapshot)
        return self._kept.get(place)

    def _forget(self, place: int) -> None:
        self._kept.pop(place, None)
        self._snapshots.pop(place, None)
