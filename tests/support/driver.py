"""Plays any game at random from its offers, with people coming and going at any moment."""

import random
from collections import defaultdict
from dataclasses import dataclass
from importlib import import_module

from facedown.engine import common, referee
from facedown.engine.base import Move, State

NAMES = ["ann", "bo", "cy", "di", "ed", "flo", "gus", "hal", "ivy", "jo", "kit", "lu", "mo", "nat"]


class NotingDealer:
    """A fair dealer who remembers what it gave."""

    def __init__(self, chance):
        self.chance = chance
        self.given = []

    def pick(self, pile):
        # Piles have no order, so the same seed gives the same card however a game stores them.
        self.given.append(self.chance.choice(sorted(pile)))
        return self.given[-1]


@dataclass(frozen=True)
class Played:
    before: State
    seat: str
    move: Move
    drawn: list
    events: list
    after: State


def audit(game):
    return import_module(f"tests.games.{game.id}.audit")


def offers_to(game, state, seat):
    return referee.offers(game, game.view(state, seat))


def own_offers(game, state):
    """Each seat's offers, as pairs, without the moves that all games share."""
    return [
        (seat, offer)
        for seat in state.cast.roles
        for offer in offers_to(game, state, seat)
        if not isinstance(offer.move, common.MOVES)
    ]


def choose(game, offer, chance):
    """The offer's move with any of its choices, read from JSON as a client's would be."""
    fields = offer.move.model_dump(mode="json")
    for name, values in (offer.choices or {}).items():
        if isinstance(fields[name], list):
            fields[name] = chance.sample(values, chance.randint(1, len(values)))
        else:
            fields[name] = chance.choice(values)
    return game.read_move(fields)


class Driver:
    """`unrest` is the share of moves that change who is playing, and `size` the usual company.

    Each kind of move is given one of the `tastes` as its weight: a game that favours some moves
    and shuns others reaches rare states.
    """

    def __init__(self, game, state, seed, *, unrest=0.0, size=4, tastes=(1,)):
        self.game = game
        self.state = state
        self.history = []
        self._chance = random.Random(seed)
        self._unrest = unrest
        self._size = size
        self._taste = defaultdict(lambda: self._chance.choice(tastes))

    @property
    def over(self):
        return self.state.cast.status == "over"

    def run(self, moves):
        """Seat a company, play this many moves, then end the game if it has not ended itself."""
        while len(self.state.cast.roles) < self._size and not self.over:
            self._join()
            if self._chance.random() < self._unrest:
                self.step()
        while len(self.history) < moves and not self.over:
            self.step()
        if not self.over:
            self.fill_vacancies()
            narrator = self.state.cast.holder(self.game.narrator.id)
            self.play(narrator, common.End(achieved=self._chance.random() < 0.5))
        return self

    def step(self):
        offered = own_offers(self.game, self.state)
        if not offered or self._chance.random() < self._unrest:
            self._recast()
            return
        due = [(seat, offer) for seat, offer in offered if offer.due]
        self._take_one(due if due and self._chance.random() < 0.6 else offered)

    def play(self, seat, move):
        dealer = NotingDealer(self._chance)
        turn = referee.play(self.game, self.state, seat, move, dealer)
        self.history.append(Played(self.state, seat, move, dealer.given, turn.events, turn.state))
        self.state = turn.state

    def fill_vacancies(self):
        """Bring in a newcomer for each role that nobody holds."""
        for role in referee.open_roles(self.game, self.state.cast.roles):
            if self.state.cast.holder(role.id) is None:
                self._join(role)

    def _recast(self):
        roles = self.state.cast.roles
        short = len(roles) < self._size
        has_room = referee.open_roles(self.game, roles)
        if not roles or (has_room and self._chance.random() < (0.7 if short else 0.1)):
            self._join()
            return
        seat = self._chance.choice(list(roles))
        shared = referee.shared_offers(self.game, roles, seat)
        self._take_one([(seat, offer) for offer in shared if offer.move.type != "end"])

    def _join(self, role=None):
        roles = self.state.cast.roles
        if role is None:
            vacant = referee.open_roles(self.game, roles)
            role = (
                self._chance.choice(vacant) if self._chance.random() < self._unrest else vacant[0]
            )
        # The first free name, so that those who left come back.
        seat = next(name for name in NAMES if name not in roles)
        self.play(seat, common.Join(role=role.id))

    def _take_one(self, offered):
        # A kind of move first, or the kinds with many offers would crowd out the rest.
        kinds = sorted({offer.move.type for _, offer in offered})
        [kind] = self._chance.choices(kinds, [self._taste[kind] for kind in kinds])
        seat, offer = self._chance.choice([pair for pair in offered if pair[1].move.type == kind])
        self.play(seat, choose(self.game, offer, self._chance))
