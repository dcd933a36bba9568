"""The deck, its discards, and the count that anyone at the table could keep."""

from collections.abc import Iterable

from facedown.engine.cards import DECK, RANKS, Card, Pile, without
from facedown.engine.frozen import Frozen, replace

Tally = tuple[int, ...]
"""How many cards there are of each rank, from the ace to the king."""


def counted(tally: Tally, cards: Iterable[Card], each: int) -> Tally:
    counts = list(tally)
    for card in cards:
        counts[card.number - 1] += each
    return tuple(counts)


class Deck(Frozen):
    cards: Pile = ()
    discards: Pile = ()
    buried: Pile = ()
    """Discards that nobody saw: the hands of those who left."""
    unseen: Tally = (0,) * len(RANKS)
    """The cards that are not face up anywhere: in the deck, in a hand or buried."""
    decks: int = 0

    @property
    def has_discards(self) -> bool:
        return bool(self.discards or self.buried)

    def taking(self, cards: Iterable[Card]) -> "Deck":
        left = self.cards
        for card in cards:
            left = without(left, card)
        return replace(self, cards=left)

    def showing(self, cards: Iterable[Card]) -> "Deck":
        return replace(self, unseen=counted(self.unseen, cards, -1))

    def discarding(self, cards: Iterable[Card], buried: Pile = ()) -> "Deck":
        return replace(self, discards=(*self.discards, *cards), buried=self.buried + buried)

    def restocked(self, *, new_deck: bool) -> "Deck":
        """With a new deck, or else the discards, after the cards that it still has."""
        if new_deck:
            unseen = counted(self.unseen, DECK, 1)
            return replace(self, cards=self.cards + DECK, unseen=unseen, decks=self.decks + 1)
        cards = self.cards + self.discards + self.buried
        return Deck(cards=cards, unseen=counted(self.unseen, self.discards, 1), decks=self.decks)
