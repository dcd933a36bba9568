"""`facedown simulate`."""

import json
import os
import subprocess
import sys

import pytest
from typer.testing import CliRunner

from facedown.cli import app
from facedown.games import GAMES


def simulate(line):
    return CliRunner().invoke(app, ["simulate", *line.split()])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("players", [1, 3, 12])
def test_every_game_reaches_its_end(game, players):
    report = json.loads(simulate(f"{game} --games 3 --players {players} --json").stdout)
    assert report["games"] == report["finished"] == 3
    assert report["moves"] > 3 * players


@pytest.mark.parametrize("game", GAMES)
def test_the_same_seed_gives_the_same_bytes_in_another_process(game):
    line = f"{game} --games 4 --seed 7 --json"
    elsewhere = subprocess.run(
        [sys.executable, "-c", "from facedown.cli import main; main()", "simulate", *line.split()],
        env={**os.environ, "PYTHONHASHSEED": "1"},
        capture_output=True,
        check=True,
        encoding="utf-8",
    )
    assert elsewhere.stdout == simulate(line).stdout


def test_another_seed_gives_other_games():
    reports = [simulate(f"adventure --games 3 --seed {seed} --json") for seed in range(3)]
    assert len({json.loads(report.stdout)["moves"] for report in reports}) > 1


def test_house_rules_change_the_result():
    def wins(legs):
        line = f"adventure --pack 28 --legs {legs} --games 10 --json"
        return json.loads(simulate(line).stdout)["achieved"]

    assert (wins(1), wins(14)) == (10, 0)


def test_results_are_a_table_and_progress_stays_out_of_them():
    result = simulate("adventure --legs 1 --games 10")
    rows = [" ".join(line.split()) for line in result.stdout.splitlines()]
    assert "Reached their end 10" in rows
    assert "Ended in triumph 100.0% ± 18.2%" in rows
    assert "Playing" in result.stderr
    assert "Playing" not in result.stdout


def test_a_story_pack_can_be_chosen():
    def used(flags):
        return json.loads(simulate(f"stack --games 2 --json {flags}").stdout)["story_packs"]

    assert used("--story-pack Western") == ["western"]
    assert used("") == ["crime", "fantasy", "heist", "horror", "space", "western"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("adventure --games 0", "--games"),
        ("adventure --games 1000001", "--games"),
        ("adventure --players 13", "--players"),
        ("adventure --seed lucky", "--seed"),
        ("adventure --story-pack western", "“western”. Choose from dando-un-rodeo, journey."),
        ("destiny --starting-bennies 6", "starting_bennies"),
    ],
)
def test_a_bad_flag_or_value_gets_its_cause_and_no_output(line, cause):
    result = simulate(line)
    assert isinstance(result.exception, SystemExit)
    assert cause in result.stderr
    assert not result.stdout
