"""The frozen samples and the manual's examples: they load whole, and the games can play them."""

import random
import re
import tomllib
from pathlib import Path

import pytest

from facedown.bots.simulation import Simulation
from facedown.games import GAMES
from facedown.packs.reader import read_files

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "packs.md").read_text(encoding="utf-8")
STORY_EXAMPLE, JOURNEY_EXAMPLE = re.findall(r"(?s)```toml\n(.*?)```", MANUAL)


def saved(folder, text):
    path = folder / "village-fete.toml"
    path.write_text(text, encoding="utf-8")
    return path


@pytest.mark.parametrize("name", ["story-pack", "journey-pack"])
@pytest.mark.parametrize("format", ["v1", "v2"])
def test_a_frozen_pack_loads_whole(format, name):
    path = ROOT / "tests" / "samples" / format / f"{name}.toml"
    written = tomllib.loads(path.read_text(encoding="utf-8"))
    del written["format"], written["kind"]
    packs, problems = read_files([path])
    assert problems == []
    assert packs[name].model_dump(mode="json", exclude_unset=True) == written


@pytest.mark.parametrize("text", [STORY_EXAMPLE, JOURNEY_EXAMPLE], ids=["story", "journey"])
def test_the_manuals_smallest_packs_play_to_the_end(tmp_path, text):
    packs, problems = read_files([saved(tmp_path, text)])
    assert problems == []
    pack = packs["village-fete"]
    games = [game for game in GAMES.values() if game.improv and isinstance(pack, game.improv.pack)]
    assert games
    for game in games:
        for seed in range(3):
            options = game.options.model_validate(game.improv.solo_options)
            simulation = Simulation(game, options, pack, random.Random(seed))
            simulation.run()
            assert simulation.finished
            assert [line for _, line in simulation.story if "{who}" in str(line)] == []


def test_the_manual_quotes_a_real_problem(tmp_path):
    _, [problem] = read_files([saved(tmp_path, STORY_EXAMPLE.replace("agility", "speed", 1))])
    assert problem[problem.index("village-fete.toml") :] in MANUAL
