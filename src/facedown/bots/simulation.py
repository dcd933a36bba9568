"""Whole games played by stand-ins alone, through the real rules."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any, NamedTuple

from facedown import languages
from facedown.bots.plan import Plan, next_plan
from facedown.engine import board, referee
from facedown.engine.base import Event, Move, Offer, Options, Seat, View
from facedown.engine.common import Join
from facedown.engine.dealer import FairDealer
from facedown.engine.errors import Refused
from facedown.engine.game import AnyGame
from facedown.engine.improv.packs.pack import Pack
from facedown.engine.improv.picker import Picker
from facedown.engine.improv.scene import Length, Notes, Scene

MAX_STEPS = 5000
"""Far beyond any real game: one that gets here is going round in circles."""
_PLAYER = board.Pinner(seat=None)
_NOBODY: frozenset[Seat] = frozenset()


class Entry(NamedTuple):
    """A line, or a move with its words."""

    seat: Seat
    said: str
    plays: Sequence[Event] = ()


class _Offers:
    """A view's offers, made only as far as they are read: most seats have nothing to do."""

    def __init__(self, game: AnyGame, view: View) -> None:
        self._game = game
        self._view = view

    def __iter__(self) -> Iterator[Offer]:
        return iter(() if self._view.status == "over" else self._game.offers(self._view))


class Simulation:
    """One game with a stand-in in every seat. The same `chance` gives the same game."""

    def __init__(
        self,
        game: AnyGame,
        options: Options,
        pack: Pack,
        chance: random.Random,
        roles: Sequence[str] = (),
        length: Length = "usual",
    ) -> None:
        assert game.improv is not None
        self.game = game
        self.state = game.start(options)
        self._public: View = game.public(self.state)
        self._narrator = game.narrator.id
        self.moves = 0
        self.entries: list[Entry] = []
        self.board: board.Board = {}
        self._pins: dict[bool, tuple[board.Pin, ...]] = {True: (), False: ()}
        """As the narrator sees them, and as the others do."""
        self._pin_ids = map(str, count(1))
        self._pack = pack
        self.language = languages.find(pack.language)
        self._length = length
        self._chosen: dict[Seat, int] = {}
        self._chance = chance
        self._dealer = FairDealer(chance)
        self._used: Counter[int] = Counter()
        self._notes: dict[Seat, Notes] = {}
        self._all_notes = self._notes if game.improv.open_notes else {}
        self.names: dict[Seat, str] = {}
        casting = self._picker()
        for number, role in enumerate(roles or game.improv.solo_roles):
            self.names[f"seat{number}"] = casting.draw(pack.names)
            self._play(f"seat{number}", Join(role=role))

    @property
    def story(self) -> list[tuple[Seat, str | Event]]:
        """Each line said and each event, with the seat that caused it."""
        story: list[tuple[Seat, str | Event]] = []
        for seat, said, plays in self.entries:
            story += [(seat, play) for play in plays] if plays else [(seat, said)]
        return story

    @property
    def finished(self) -> bool:
        return bool(self.state.cast.status == "over")

    def run(self) -> None:
        """Play until nobody has anything more to do or say."""
        for _ in range(MAX_STEPS):
            plan = next_plan(self.game, self.state.cast.roles, self._scene)
            if plan is None:
                return
            self._carry_out(plan)

    def _scene(self, seat: Seat) -> Scene[Any, Any]:
        view = self._public.holding(seat, self.game.hand(self.state, seat))
        return Scene(
            view=view,
            offers=_Offers(self.game, view),
            names=self.names,
            people=_NOBODY,
            notes=self._notes.get(seat, {}),
            picker=Picker(self._pack, self._used, self._chance),
            board=self._pins[view.roles[seat] == self._narrator],
            language=self.language,
            length=self._length,
            chosen=self._chosen.get(seat),
            all_notes=self._all_notes,
        )

    def _carry_out(self, plan: Plan) -> None:
        seat, step = plan.seat, plan.step
        for mark in plan.drawn:
            self._used[mark] = self._used.get(mark, 0) + 1
        if step.notes is not None:
            self._notes[seat] = step.notes
        if step.move is not None:
            self._play(seat, step.move)
        elif step.say:
            self.entries.append(Entry(seat, step.say))
        if step.board:
            self._pin(self._pinner(seat), step.board)
        self._chosen.pop(seat, None)
        if step.ways:
            self._choose(seat, step.ways)

    def _pin(self, who: board.Pinner, moves: Sequence[board.BoardMove]) -> None:
        for move in moves:
            try:
                event = board.decide(self.board, who, move, self._pin_ids.__next__)
            except Refused:
                continue
            if event:
                self.board = board.evolve(self.board, event)
        self._pins = {True: (*self.board.values(),), False: board.seen_by(self.board, _PLAYER)}

    def _pinner(self, seat: Seat) -> board.Pinner:
        narrates = self.state.cast.roles[seat] == self._narrator
        return board.Pinner(seat=seat, narrates=narrates, bot=True)

    def _choose(self, narrator: Seat, ways: Sequence[str]) -> None:
        """Chance chooses, and the first player says so."""
        way = self._chosen[narrator] = self._chance.randrange(len(ways))
        player = next((seat for seat in self.names if seat != narrator), narrator)
        self.entries.append(Entry(player, ways[way]))

    def _play(self, seat: Seat, move: Move) -> None:
        turn = referee.play(self.game, self.state, seat, move, self._dealer)
        self.state = turn.state
        self._public = self.game.public(self.state)
        self.moves += 1
        self.entries.append(Entry(seat, vars(move).get("text", ""), turn.events))

    def _picker(self) -> Picker[Pack]:
        return Picker(self._pack, self._used, self._chance)
