"""The kept playthroughs. `python -m tests.support.playthrough` writes them afresh."""

import pytest

from facedown.games import GAMES
from tests.support.playthrough import FOLDER, playthrough


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_same_seed_plays_the_game_that_is_kept(game):
    kept = (FOLDER / f"{game.id}.txt").read_text(encoding="utf-8")
    assert playthrough(game).splitlines() == kept.splitlines()
