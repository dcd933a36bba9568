"""Whole games played by stand-ins alone, through the real rules."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from facedown.bots.order import asking_order
from facedown.engine import referee
from facedown.engine.common import Join
from facedown.engine.dealer import FairDealer
from facedown.engine.game import AnyGame
from facedown.engine.improv import Improv, Notes, Scene, Step
from facedown.engine.pack import Pack
from facedown.engine.parts import Event, Move, Offer, Options, Seat, View
from facedown.engine.prompter import Prompter

MAX_STEPS = 5000
"""Far beyond any real game: one that gets here is going round in circles."""


class _Offers(Sequence[Offer]):
    """A view's offers, made only if they are looked at: most seats have nothing to do."""

    def __init__(self, game: AnyGame, view: View) -> None:
        self.view = view
        self._game = game

    @cached_property
    def _all(self) -> list[Offer]:
        return [] if self.view.status == "over" else list(self._game.offers(self.view))

    def __getitem__(self, place: Any) -> Any:
        return self._all[place]

    def __iter__(self) -> Iterator[Offer]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


class Simulation:
    """One game with a stand-in in every seat. The same `chance` gives the same game."""

    def __init__(
        self,
        game: AnyGame,
        options: Options,
        pack: Pack,
        chance: random.Random,
        roles: Sequence[str] = (),
    ) -> None:
        assert game.improv is not None
        self.game = game
        self.state = game.start(options)
        self._public: View = game.public(self.state)
        self.moves = 0
        self.story: list[tuple[Seat, str | Event]] = []
        """Each line said and each event, with the seat that caused it."""
        self._improv: Improv[Any, Any] = game.improv
        self._pack = pack
        self._chance = chance
        self._dealer = FairDealer(chance)
        self._used: Counter[int] = Counter()
        self._notes: dict[Seat, Notes] = {}
        self._offers: dict[Seat, _Offers] = {}
        self.names: dict[Seat, str] = {}
        casting = self._prompter()
        for number, role in enumerate(roles or self._improv.solo_roles):
            self.names[f"seat{number}"] = casting.draw(pack.names)
            self._play(f"seat{number}", Join(role=role))

    @property
    def finished(self) -> bool:
        return bool(self.state.cast.status == "over")

    def run(self) -> None:
        """Play until nobody has anything more to do or say."""
        for _ in range(MAX_STEPS):
            if not self._step():
                return

    def _step(self) -> bool:
        """The first stand-in with something to do does it; a patient one lets the others by."""
        waiting: tuple[Seat, Step, Prompter[Pack]] | None = None
        for seat in asking_order(self.game, self.state.cast.roles):
            if (offers := self._offers.get(seat)) is None:
                offers = self._offers[seat] = _Offers(self.game, self._view(seat))
            scene = Scene(
                view=offers.view,
                offers=offers,
                names=self.names,
                people=frozenset(),
                notes=self._notes.get(seat, {}),
                prompter=self._prompter(),
            )
            if step := self._improv.stand_in(scene):
                if not step.patient:
                    self._take(seat, step, scene.prompter)
                    return True
                waiting = waiting or (seat, step, scene.prompter)
        if waiting:
            self._take(*waiting)
        return waiting is not None

    def _take(self, seat: Seat, step: Step, prompter: Prompter[Pack]) -> None:
        self._used.update(prompter.drawn)
        if step.notes is not None:
            self._notes[seat] = step.notes
        if step.move is None:
            self.story.append((seat, step.say))
        else:
            self._play(seat, step.move)

    def _play(self, seat: Seat, move: Move) -> None:
        turn = referee.play(self.game, self.state, seat, move, self._dealer)
        self.state = turn.state
        self._public = self.game.public(self.state)
        self._offers.clear()
        self.moves += 1
        self.story += [(seat, event) for event in turn.events]

    def _view(self, seat: Seat) -> View:
        return self._public.holding(seat, self.game.hand(self.state, seat))

    def _prompter(self) -> Prompter[Pack]:
        return Prompter(self._pack, self._used, self._chance)
