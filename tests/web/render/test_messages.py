"""Every word on a page comes from a whole, marked message, and so can be translated."""

import ast
import random
from pathlib import Path

import pytest
from jinja2 import nodes

import facedown
from facedown.games import GAMES
from facedown.web.render.templating import environment
from tests.support import made_up
from tests.support.api import Inside, http

MARKERS = {"_", "N_", "gettext", "ngettext", "pgettext"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("made-up")
    with made_up.spoken(folder), Inside(folder) as server:
        yield server


@pytest.mark.parametrize("game", GAMES)
def test_in_another_language_no_english_is_left(game, server):
    found, chance = set(), random.Random(1)
    table = made_up.table(server, game)
    table.headers["Accept-Language"] = made_up.CODE
    table.host.move("show_odds", on=True)

    def look(*paths):
        for person in table.people:
            for path in paths:
                found.update(made_up.English(person.page(path).text).found)

    for _ in range(12):
        look("")
        table.play(chance)
    table.host.move("pause")
    look("", "/screen", "/link", "/nowhere")
    table.host.move("resume")
    table.host.move("end")
    look("", "/story", "/story.html")
    for url in (table.link, server.url, *(f"{server.url}/{of}/{game}" for of in ("rules", "odds"))):
        found.update(made_up.English(http().get(url, headers=table.headers).text).found)
    assert found == set()


def test_every_message_is_a_literal_that_can_be_extracted():
    source = Path(facedown.__file__).parent
    marked = []
    for file in source.rglob("*.py"):
        for call in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in MARKERS:
                marked.append(
                    (f"{file.name}:{call.lineno}", isinstance(call.args[0], ast.Constant))
                )
    templates = environment()
    for name in templates.list_templates():
        text, *_rest = templates.loader.get_source(templates, name)
        for call in templates.parse(text).find_all(nodes.Call):
            if getattr(call.node, "name", "") in MARKERS:
                marked.append((f"{name}:{call.lineno}", isinstance(call.args[0], nodes.Const)))
    assert len(marked) > 500
    assert [place for place, literal in marked if not literal] == []
