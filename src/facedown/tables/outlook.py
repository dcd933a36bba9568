"""All that one viewer may know of a table. Pages, the API and sockets are made from this alone."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from facedown.engine import referee
from facedown.engine.frozen import replace
from facedown.engine.improv import Idea
from facedown.engine.parts import Move, Offer, Role, Seat, View
from facedown.engine.words import Credit
from facedown.tables.draft import leads
from facedown.tables.history import History
from facedown.tables.telling import undoable


class Outlook:
    """One viewer's, at one version."""

    def __init__(self, history: History, seat: Seat | None) -> None:
        chapter = history.chapter
        self.seat = seat
        self.version = history.version
        self.game = chapter.game
        self.options = chapter.options
        self.room = history.room
        self.view: View = self.game.view(chapter.state, seat)
        self.credits: Sequence[Credit] = chapter.credits
        self.hosts = seat is not None and seat == self.room.host
        self.leads = leads(self.game, self.view.role, self.hosts)
        self.undoable = undoable(chapter) if self.leads else None
        self.idea: Idea | None = None if seat is None else chapter.ideas.get(seat)
        self.idea_used = seat in chapter.acted_on
        self.under_way = chapter.under_way or chapter.first > 0
        self.owned = history.owned
        self._epoch = history.epoch

    @property
    def playing(self) -> bool:
        return self.view.status == "playing" and not self.room.paused

    @cached_property
    def offers(self) -> list[Offer]:
        return self.game_offers + self.shared_offers

    @cached_property
    def game_offers(self) -> list[Offer]:
        return self._dated(self.game.offers(self.view)) if self.playing and self.view.role else []

    @cached_property
    def shared_offers(self) -> list[Offer]:
        if not (self.playing and self.seat and self.view.role):
            return []
        return self._dated(referee.shared_offers(self.game, self.view.roles, self.seat))

    @property
    def open_roles(self) -> list[Role]:
        return referee.open_roles(self.game, self.view.roles) if self.view.status != "over" else []

    @property
    def vacancies(self) -> list[Role]:
        """The roles that the game is missing, and that nobody seems about to arrive for."""
        held = self.view.roles.values()
        awaited = self.game.roles if self.under_way else self.game.roles[:1]
        return [role for role in awaited if role.single and role.id not in held]

    @property
    def idea_kinds(self) -> Sequence[str]:
        wanted = self.playing and self.view.role is not None
        return self.game.improv.idea_kinds(self.view) if wanted and self.game.improv else ()

    @cached_property
    def chances(self) -> Mapping[str, float]:
        shown = self.room.odds_shown and self.playing
        return self.game.chances(self.view) if shown and self.game.chances else {}

    def _dated(self, offers: Iterable[Offer]) -> list[Offer]:
        # An undo winds back the counters that games make prompts from. Without this, a tap from
        # before it could land on a different question that has come to have the same number.
        if not self._epoch:
            return list(offers)
        return [replace(offer, move=_with_epoch(offer.move, self._epoch)) for offer in offers]


def _with_epoch(move: Move, epoch: int) -> Move:
    return move.model_copy(update={"prompt": f"{move.prompt}.{epoch}"})
