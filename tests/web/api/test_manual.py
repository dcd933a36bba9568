"""docs/api.md: its examples run, and it leaves nothing out."""

import doctest
import re
import runpy
import sys
from pathlib import Path

import pytest

from facedown.engine import common, referee, text
from facedown.games import GAMES
from facedown.settings import MAX_REQUEST
from facedown.tables import audience, moves
from facedown.tables.rules import limits
from facedown.tables.rules.people import names
from facedown.tables.story import entries as story
from facedown.web import rates
from facedown.web.sockets.outbox import MAX_BACKLOG
from tests.support.api import Inside, Table, accepted, http

MANUAL = (Path(__file__).parents[3] / "docs/api.md").read_text(encoding="utf-8")


def section(heading):
    return re.search(rf"\n#+ [^\n]*{heading}\n(.*?)(\n#+ |$)", MANUAL, re.DOTALL)[1]


def test_the_python_examples_run():
    examples = doctest.DocTestParser().get_doctest(MANUAL, {}, "api.md", None, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 10
    assert not result.failed


@pytest.mark.parametrize("game", GAMES)
def test_the_bot_plays_a_game_to_its_end(tmp_path, monkeypatch, capsys, game):
    bot = tmp_path / "bot.py"
    bot.write_text(re.search(r"```python\n(.*?)```", MANUAL, re.DOTALL)[1], encoding="utf-8")
    with Inside(tmp_path, bot_pace=0.001) as server:
        table = Table(server, game, options={"pack": 12} if game == "adventure" else {})
        table.host.move("stand_in", seat=table.host.seat, on=True)
        server.forget()
        monkeypatch.setenv("no_proxy", "*")
        monkeypatch.setattr(sys, "argv", ["bot.py", server.url, table.code])
        runpy.run_path(str(bot))
        assert table.host.view["status"] == "over"
        assert sum("Robin" in str((entry["name"], entry["told"])) for entry in table.story()) > 2
    assert "Robin joins as" in capsys.readouterr().out


def test_every_route_is_listed(server):
    paths = accepted(http().get(f"{server.url}/openapi.json"))["paths"]
    served = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert set(re.findall(r"^\| `((?:GET|POST|PUT|DELETE) \S+)`", MANUAL, re.MULTILINE)) == served


@pytest.mark.parametrize(
    ("heading", "kinds"),
    [
        ("Table moves", moves.MOVES),
        ("The games", common.MOVES),
        *((f"`{game.id}`", game.moves) for game in GAMES.values()),
    ],
    ids=["table", "common", *GAMES],
)
def test_every_move_is_listed_with_its_fields(heading, kinds):
    listed = re.findall(r"`(\w+)(?: \{(.*?)\})?`", section(heading))
    listed = [(type, set(re.findall(r"[\w?]+", fields))) for type, fields in listed]
    for kind in kinds:
        fields = dict(kind.model_fields)
        type, _ = fields.pop("type").default, fields.pop("prompt")
        assert (type, {name + "?" * (not f.is_required()) for name, f in fields.items()}) in listed


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_role_and_house_rule_is_listed(game):
    for name in (*(role.id for role in game.roles), *game.options.model_fields):
        assert f"`{name}`" in section(f"`{game.id}`")


def test_the_limits_and_rates_are_the_real_ones():
    for limit in (
        f"a name | {names.MAX_NAME} ",
        f"occupation | {text.MAX_LINE} ",
        f"a post | {text.MAX_POST:,} ",
        f"{MAX_REQUEST:,} bytes",
        f"{story.MAX_PAGE} entries",
        f"seats | {referee.MAX_PLAYERS} ",
        f"table | {audience.MAX_WATCHERS} sockets",
        f"open | {audience.MAX_SOCKETS_A_SEAT} sockets",
        f"{MAX_BACKLOG:,} characters",
        f"{limits.MAX_MOVES:,} moves or {limits.MAX_CHARACTERS:,} characters",
    ):
        assert limit in section("Limits")
    for rate in vars(rates).values():
        if isinstance(rate, rates.Rate):
            assert f"| {rate.what} | {rate.limit.amount:,} |" in section("Limits")
