"""`facedown odds`."""

import json

import pytest
from typer.testing import CliRunner

from facedown.cli import app
from facedown.games import GAMES


def odds(line):
    return CliRunner().invoke(app, ["odds", *line.split()])


def test_eighteen_legs_on_a_full_pack_is_an_even_chance():
    result = odds("adventure --pack 52 --legs 18 --json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["win"] == 0.5


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_figure_and_chart_is_in_the_json_and_in_the_tables(game):
    expected = game.odds(game.options())
    report = json.loads(odds(f"{game.id} --json").stdout)
    shown = " ".join(odds(game.id).stdout.split())
    for name, figure in expected.figures.items():
        assert report[name] == report["figures"][name]["value"] == figure.value
    for name, chart in expected.charts.items():
        assert report["charts"][name]["rows"] == {
            str(k): list(row) for k, row in chart.rows.items()
        }
        assert str(chart.title) in shown


@pytest.mark.parametrize(
    ("line", "options"),
    [
        ("stack --decks 1 --failed-rescue-burns", {"decks": 1, "failed_rescue_burns": True}),
        ("adventure --pack 12 --legs 4", {"pack": 12, "legs": 4}),
        ("destiny --no-jokers --plain-miss", {"jokers": False, "plain_miss": True}),
    ],
)
def test_house_rules_are_flags(line, options):
    assert json.loads(odds(f"{line} --json").stdout)["options"].items() >= options.items()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_help_lists_every_house_rule(game):
    shown = CliRunner().invoke(app, ["odds", game.id, "--help"], env={"COLUMNS": "200"}).stdout
    for name in game.options.model_fields:
        assert name.replace("_", "-") in shown


def test_a_near_thing_is_not_rounded_to_a_certainty():
    rows = [line.split() for line in odds("adventure --pack 20").stdout.splitlines()]
    assert ["10", "<0.1%", ">99.9%"] in rows
    assert ["5", "100.0%", "0.0%"] in rows
    assert "in time <0.1%" in " ".join(odds("adventure --pack 20 --legs 10").stdout.split())


def test_a_game_is_named_in_any_letter_case():
    assert json.loads(odds("ADVENTURE --json").stdout)["game"] == "adventure"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("chess", "There is no game called “chess”. Choose from stack, adventure, destiny."),
        ("adventure --pack 13", "multiple of 4"),
        ("adventure --pack 12 --legs 7", "With a pack of 12, “legs” can be 6 at most."),
        ("adventure --legs many", "valid integer"),
        ("adventure --decks 1", "No such option"),
        ("stack --decks 0", "decks"),
    ],
)
def test_a_bad_flag_or_value_gets_its_cause_and_no_output(line, cause):
    result = odds(f"{line} --json")
    assert isinstance(result.exception, SystemExit)
    assert cause in result.stderr
    assert not result.stdout


def test_help_gives_a_long_house_rule_in_full_on_a_narrow_terminal():
    result = CliRunner().invoke(app, ["odds", "stack", "--help"], env={"COLUMNS": "80"})
    assert "--no-failed-rescue-burns" in result.stdout
    assert "…" not in result.stdout
