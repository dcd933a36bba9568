"""A match whose cards are written down in advance."""

import pytest

from facedown import Match, Refused


class ScriptedDealer:
    """Gives the first card left in its list that the pile holds."""

    def __init__(self):
        self.draws = []

    def pick(self, pile):
        for code in self.draws:
            if code in pile:
                self.draws.remove(code)
                return pile[pile.index(code)]
        raise AssertionError(f"A card was drawn, and the pile holds none of {self.draws}.")


class Script:
    def __init__(self, game, **options):
        self.dealer = ScriptedDealer()
        self.match = Match(game, options, self.dealer)

    def play(self, seat, type, draws="", **fields):
        """Make a move that draws exactly these cards, such as "6H 7S"."""
        self.dealer.draws = draws.split()
        events = self.match.play(seat, {"type": type, **fields})
        assert not self.dealer.draws, "These cards were not drawn."
        return events

    def refuse(self, seat, type, **fields):
        """Check that a move is refused, draws nothing and changes nothing. Returns the refusal."""
        before = self._views()
        with pytest.raises(Refused) as refusal:
            self.play(seat, type, **fields)
        assert self._views() == before
        return refusal.value

    def see(self, path, seat=None):
        """The value at a dotted path in a seat's view."""
        value = self.match.view(seat).model_dump(mode="json")
        for key in path.split("."):
            value = value[key]
        return value

    def _views(self):
        return [self.match.view(seat) for seat in (None, *self.match.view(None).roles)]
