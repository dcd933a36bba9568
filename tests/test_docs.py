"""The manual covers the product, and its examples run."""

import doctest
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command
from typer.testing import CliRunner

from facedown import cli
from facedown.engine import common
from facedown.games import GAMES
from facedown.settings import Settings
from facedown.tables import moves
from facedown.web.api import routes as api
from facedown.web.app import PAGES
from facedown.web.sockets.routes import SOCKETS

ROOT = Path(__file__).parents[1]
FILES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
DOCS = {file.name: file.read_text(encoding="utf-8") for file in FILES}
MANUAL = "\n".join(DOCS.values())
HOUSE_RULES = {rule for game in GAMES.values() for rule in game.options.model_fields}


def missing(names, text):
    return [name for name in names if not re.search(rf"{re.escape(name)}(?![\w/-])", text)]


def commands(group=None, words="facedown"):
    for name, command in (group or get_command(cli.app)).commands.items():
        if hasattr(command, "commands"):
            yield from commands(command, f"{words} {name}")
        else:
            yield words if name in GAMES else f"{words} {name}", command


def test_every_setting_is_documented():
    variables = [f"FACEDOWN_{name.upper()}" for name in Settings.model_fields]
    assert missing(variables, DOCS["hosting.md"]) == []


def test_every_command_and_flag_is_documented():
    names = {name for name, _ in commands()}
    options = [option for _, command in commands() for option in command.params]
    flags = {option.opts[0] for option in options if option.name not in HOUSE_RULES}
    assert missing(names | {flag for flag in flags if flag.startswith("--")}, MANUAL) == []


def test_every_route_is_documented():
    def plain(text):
        return re.sub(r"\{\w+\}", "{}", text)

    assert missing({plain(route.path) for route in api.router.routes}, plain(DOCS["api.md"])) == []
    pages = {plain(route.path) for router in PAGES for route in router.routes}
    assert missing(pages, plain(DOCS["architecture.md"])) == []
    assert missing(map(plain, SOCKETS), plain(MANUAL)) == []


def test_every_house_rule_is_documented():
    assert missing([f"`{rule}`" for rule in HOUSE_RULES], DOCS["rules.md"]) == []


def test_every_move_is_documented():
    kinds = [*common.MOVES, *moves.MOVES, *(move for game in GAMES.values() for move in game.moves)]
    assert (
        missing({f"`{kind.model_fields['type'].default}" for kind in kinds}, DOCS["api.md"]) == []
    )


@pytest.mark.parametrize("file", FILES, ids=DOCS)
def test_every_link_leads_somewhere(file):
    prose = re.sub(r"```.*?```|`.*?`", "", DOCS[file.name], flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (file.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    assert missing([f"docs/{file.name}" for file in FILES[1:]], DOCS["README.md"]) == []


def test_the_readmes_example_runs():
    result = doctest.testfile(str(FILES[0]), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("line", re.findall(r"^facedown (.+)", DOCS["rules.md"], re.MULTILINE))
def test_the_commands_for_the_odds_run(line):
    result = CliRunner().invoke(cli.app, shlex.split(line, comments=True))
    assert result.exit_code == 0, result.output
