"""A move being judged at a table. Nothing changes until its record is on disk."""

import random
import time
from collections.abc import Set
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Event, Move, Options, Seat
from facedown.engine.dealer import Dealer
from facedown.engine.errors import Refused
from facedown.engine.game import AnyGame
from facedown.engine.improv.picker import Picker
from facedown.engine.improv.scene import Improv
from facedown.tables.events import Started
from facedown.tables.library import Library
from facedown.tables.log.history import History
from facedown.tables.log.record import Record
from facedown.tables.log.room import evolve


class Draft:
    game: AnyGame
    state: Any

    def __init__(
        self, history: History, library: Library, dealer: Dealer, present: Set[Seat]
    ) -> None:
        self.history = history
        self.library = library
        self.present = present
        self.room = history.room
        self.seat: Seat | None = None
        """Who is recorded as having moved."""
        self.by_stand_in = False
        """An owner may speak while a stand-in has their seat, and those words are their own."""
        self.events: list[Event] = []
        self.plays: list[Event] = []
        self._dealer = dealer
        if history.chapters:
            self.game, self.state = history.chapter.game, history.chapter.state

    @property
    def over(self) -> bool:
        return bool(self.state.cast.status == "over")

    def require_improv(self) -> Improv[Any, Any]:
        if self.game.improv is None:
            raise Refused("no_stand_ins", f"{self.game.title} has no stand-ins and no packs.")
        return self.game.improv

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.room = evolve(self.room, event)

    def start(self, game: AnyGame, options: Options, pack: str = "") -> None:
        self.game, self.state = game, game.start(options)
        house_rules = options.model_dump(mode="json")
        self.emit(Started(options=house_rules, pack=pack or self.library.any_pack(game)))

    def play(self, seat: Seat, move: Move) -> None:
        turn = referee.play(self.game, self.state, seat, move, self._dealer)
        self.state = turn.state
        self.plays += turn.events

    def picker(self) -> Picker[Any]:
        pack = self.library.pack(self.game, self.room.pack)
        return Picker(pack, self.history.chapter.used, random.SystemRandom())

    def require_lead(self, seat: Seat, deed: str) -> None:
        if not leads(self.game, self.state.cast.roles.get(seat), seat == self.room.host):
            narrator = self.game.narrator.with_article
            raise Refused("not_narrator", f"Only {narrator} or the host can {deed}.")

    def snapshot(self) -> str | None:
        if not self.plays or any(isinstance(event, Started) for event in self.events):
            return None
        return self.history.chapter.snapshot_for(self.state)

    def record(self, request: str | None) -> Record[Event]:
        return Record(
            seat=self.seat,
            role=self.state.cast.roles.get(self.seat),
            stand_in=self.by_stand_in,
            events=tuple(self.events),
            plays=tuple(self.plays),
            seq=len(self.history.records),
            at=int(time.time()),
            game=self.game.id,
            request=None if self.seat is None else request,
        )


def leads(game: AnyGame, role: str | None, host: bool) -> bool:
    """The narrator and the host share the care of the story."""
    return host or role == game.narrator.id
