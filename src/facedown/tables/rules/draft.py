"""A move being judged at a table. Nothing changes until its record is on disk."""

import random
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Event, Move, Options, Seat
from facedown.engine.dealer import Dealer
from facedown.engine.errors import Refused
from facedown.engine.game import AnyGame
from facedown.engine.improv.picker import Picker
from facedown.engine.improv.scene import Improv
from facedown.engine.words import Message, _
from facedown.storage import Statement
from facedown.tables.events import Started
from facedown.tables.library import OWN, Library
from facedown.tables.log.history import History
from facedown.tables.log.record import UNSIGNED, Record
from facedown.tables.log.room import evolve
from facedown.tables.rules.people.absence import Absence, Roll, absence


class Draft:
    game: AnyGame
    state: Any

    def __init__(self, history: History, library: Library, dealer: Dealer, roll: Roll) -> None:
        self.history = history
        self.library = library
        self.now, self.present = roll.now, roll.present
        self.room = history.room
        self.signature = UNSIGNED
        self.by_stand_in = False
        """An owner may speak while a stand-in has their seat, and those words are their own."""
        self.events: list[Event] = []
        self.plays: list[Event] = []
        self.also: list[Statement] = []
        """What is written with the record, but kept out of the log."""
        self.erases = False
        """Whether it takes anything out of the database, of which no trace may be left."""
        self.hurries = False
        """Whether the mover would have the bots wait no longer. That is never stored."""
        self.dealer = dealer
        self._roll = roll
        if history.chapters:
            self.game, self.state = history.chapter.game, history.chapter.state

    @property
    def over(self) -> bool:
        return bool(self.state.cast.status == "over")

    def absence(self, mover: Seat) -> Absence:
        """As it was before this move."""
        return absence(self.history, self._roll, mover)

    def require_improv(self) -> Improv[Any, Any]:
        if self.game.improv is None:
            raise Refused(
                "no_stand_ins", _("{game} has no stand-ins and no packs.", game=self.game.title)
            )
        return self.game.improv

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.room = evolve(self.room, event)

    def start(self, game: AnyGame, options: Options, pack: str = "", *, keep: bool = False) -> None:
        self.game, self.state = game, game.start(options)
        house_rules = options.model_dump(mode="json")
        pack = pack or self._pack_for(game)
        self.emit(Started(options=house_rules, pack=pack, keep=keep))

    def _pack_for(self, game: AnyGame) -> str:
        """A table goes on with a pack of its own. Of the server's, any will do."""
        if self.room.pack.startswith(OWN) and self.room.pack in self.library.packs_for(game):
            return self.room.pack
        return self.library.any_pack(game, self.room.language)

    def play(self, seat: Seat, move: Move) -> None:
        turn = referee.play(self.game, self.state, seat, move, self.dealer)
        self.state = turn.state
        self.plays += turn.events

    def picker(self) -> Picker[Any]:
        pack = self.library.pack(self.game, self.room.pack, self.room.language)
        return Picker(pack, self.history.chapter.used, random.SystemRandom())

    def require_lead(self, seat: Seat, otherwise: Message) -> None:
        if not leads(self.game, self.state.cast.roles.get(seat), seat == self.room.host):
            raise Refused("not_narrator", otherwise)

    def snapshot(self) -> str | None:
        if not self.plays or any(isinstance(event, Started) for event in self.events):
            return None
        return self.history.chapter.snapshot_for(self.state)

    def record(self) -> Record[Event]:
        seat = self.signature.seat
        return Record(
            seat=seat,
            role=self.state.cast.roles.get(seat),
            stand_in=self.by_stand_in,
            events=tuple(self.events),
            plays=tuple(self.plays),
            seq=len(self.history.records),
            at=int(self.now),
            game=self.game.id,
            request=self.signature.request,
        )


def leads(game: AnyGame, role: str | None, host: bool) -> bool:
    """The narrator and the host share the care of the story."""
    return host or role == game.narrator.id
