"""A bot narrator's later chapters, which begin with the board that the last one left."""

import random
from collections import Counter
from itertools import count

import pytest

from facedown import packs
from facedown.bots.plan import next_plan
from facedown.bots.simulation import Simulation
from facedown.engine.board import Unpin
from facedown.games import GAMES
from facedown.tables.library import Library

LIBRARY = Library(games=GAMES, packs=packs.built_in())


class Sequel(Simulation):
    def __init__(self, game, pack, seed, before=None):
        options = game.read_options(game.improv.solo_rules("short"))
        super().__init__(game, options, pack, random.Random(seed), length="short")
        self.carried = self.board = before.board if before else {}
        self._pin_ids = (f"{seed}.{n}" for n in count())
        self._pin(None, ())

    def run_until(self, enough):
        while not enough() and (plan := next_plan(self.game, self.state.cast.roles, self._scene)):
            self._carry_out(plan)

    def new(self, key):
        return [p for p in self.board.values() if p.key == key and p.pin not in self.carried]

    def take_down(self, pin):
        self._pin(self._pinner(pin.by), [Unpin(pin=pin.pin)])


def pack_for(game):
    """With two openings, masked if any are, so that its foes soon come round again."""
    pack = next(pack for pack in LIBRARY.packs_for(game).values() if pack.language == "en")
    openings = sorted(pack.openings, key=lambda opening: not opening.mask)
    return pack.model_copy(update={"openings": tuple(openings[:2])})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_campaign_pins_nothing_twice_and_keeps_no_clock_of_an_earlier_story(game):
    pack, chapter = pack_for(game), None
    for seed in range(5):
        chapter = Sequel(game, pack, seed, chapter)
        chapter.run()
        assert chapter.finished
        pins = chapter.board.values()
        assert [name for name, n in Counter(pin.name for pin in pins).items() if n > 1] == []
        assert [pin for pin in pins if pin.size and pin.pin in chapter.carried] == []


@pytest.mark.parametrize("game", [GAMES["stack"], GAMES["destiny"]], ids=["stack", "destiny"])
def test_the_foe_of_a_story_that_was_cut_short_is_never_unmasked_by_the_next(game):
    first = Sequel(game, pack := pack_for(game), 0)
    first.run_until(lambda: first.new("foe"))
    [old] = first.new("foe")
    second = Sequel(game, pack, 1, first)
    second.run_until(lambda: second.new("foe"))
    second.take_down(*second.new("foe"))
    second.run()
    assert old.secret
    assert second.board[old.pin] == old
