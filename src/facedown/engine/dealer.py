"""Where chance comes from."""

import random
from collections.abc import Sequence
from typing import Protocol

from facedown.engine.cards import Card


class Dealer(Protocol):
    def pick(self, pile: Sequence[Card]) -> Card:
        """One of these cards. Every copy that the pile holds is in the sequence."""


class FairDealer:
    """Picks with the operating system's randomness, so there is no seed or order to leak.

    Simulations and tests hand in a seeded generator instead.
    """

    def __init__(self, chance: random.Random | None = None) -> None:
        self._chance = chance or random.SystemRandom()

    def pick(self, pile: Sequence[Card]) -> Card:
        return self._chance.choice(pile)
