"""One move being decided."""

from collections.abc import Callable
from typing import Generic, TypeVar

from facedown.engine.base import Event, State
from facedown.engine.cards import Card, Pile
from facedown.engine.dealer import Dealer

S = TypeVar("S", bound=State)


class Turn(Generic[S]):
    """Collects a move's events, and keeps `state` up to date so that later steps see earlier ones.

    States are immutable, so a turn that is refused or cannot be saved is simply dropped.
    """

    def __init__(self, state: S, evolve: Callable[[S, Event], S], dealer: Dealer) -> None:
        self.state = state
        self.events: list[Event] = []
        self._evolve = evolve
        self._dealer = dealer

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = self._evolve(self.state, event)

    def pick(self, pile: Pile) -> Card:
        """Ask the dealer for a card. It leaves the pile when an event says so."""
        card = self._dealer.pick(pile)
        try:
            return pile[pile.index(card)]
        except ValueError:
            raise ValueError(f"The dealer picked {card!r}, which is not in the pile.") from None
