"""What holds for the stand-ins of every game."""

import random

import pytest

from facedown import packs
from facedown.bots.simulation import Simulation
from facedown.engine import referee
from facedown.engine.frozen import replace
from facedown.games import GAMES
from facedown.tables.library import Library

WRITTEN = {
    *("text", "title", "genre", "objective", "origin", "destination"),
    *("name", "occupation", "appearance", "history", "competencies"),
}
"""The fields that an offer leaves for anyone to fill in."""


def is_within(move, offer):
    def allowed(field, value):
        choices = (offer.choices or {}).get(field, ())
        chosen = set(value) <= set(choices) if isinstance(value, tuple) else value in choices
        return chosen or value == getattr(offer.move, field) or field in {"prompt", *WRITTEN}

    return move.type == offer.move.type and all(allowed(*field) for field in move)


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if game.improv], ids=lambda g: g.id
)
def test_a_stand_in_makes_only_moves_that_its_seat_is_offered(game):
    kinds = set()

    def watched(scene):
        step = game.improv.stand_in(scene)
        if step and step.move:
            offers = referee.offers(game, scene.view)
            assert any(is_within(step.move, offer) for offer in offers), step.move
            kinds.add(step.move.type)
        return step

    observed = replace(game, improv=replace(game.improv, stand_in=watched))
    pack, *_ = Library(games=GAMES, packs=packs.built_in()).packs_for(game).values()
    for seed in range(20):
        Simulation(observed, game.options(), pack, random.Random(seed)).run()
    assert len(kinds) >= 4
