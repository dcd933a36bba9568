"""Every word on a page comes from a whole, marked message, and so can be translated."""

import ast
import random
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from jinja2 import nodes

import facedown
from facedown.engine.words import ENGLISH
from facedown.games import GAMES
from facedown.web.render.templating import environment
from tests.support.api import Inside, Table, http

MARKERS = {"_", "N_", "gettext", "ngettext", "pgettext"}
PROPER = r"Facedown|STACK|Adventure|Destiny Cards|https?://\S+|\b[A-Z0-9]{3}(-[A-Z0-9]{3}){2}\b"
OFFERED = r"Heroes|Foes|[Hh]ome|the far side of the world|a knack for this"
"""What the API's offers hold in place of a person's own words, which are never translated."""


def without_letters(pattern):
    return re.sub(r"(\{\w+\}|</?\w+>|%\(\w+\)s)|[A-Za-z]", lambda found: found[1] or "·", pattern)


class English(HTMLParser):
    """The English that a page shows or says aloud."""

    def __init__(self, page):
        super().__init__()
        self.found = set()
        # Packs have a language of their own.
        self.feed(
            re.sub(r"<style>.*?</style>|<button[^>]*choose_pack.*?</button>", "", page, flags=re.S)
        )

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("aria-label", "title", "placeholder", "alt"):
                self.handle_data(value)

    def handle_data(self, data):
        if re.search("[A-Za-z]{2}", re.sub(f"{PROPER}|{OFFERED}", "", data)):
            self.found.add(data.strip())


@pytest.mark.parametrize("game", GAMES)
def test_with_every_message_blanked_no_english_is_left(game, tmp_path, monkeypatch):
    catalog = ENGLISH.catalog
    monkeypatch.setattr(catalog, "gettext", without_letters)
    monkeypatch.setattr(catalog, "pgettext", lambda context, id: without_letters(id))
    monkeypatch.setattr(catalog, "ngettext", lambda id, plural, n: without_letters(plural))
    found, chance = set(), random.Random(1)
    with Inside(tmp_path) as server:
        table = Table(server, game, "ボー", "サイ", host="アン")
        table.host.move("show_odds", on=True)

        def look(*paths):
            for person in table.people:
                for path in paths:
                    found.update(English(person.page(path).text).found)

        for _ in range(12):
            look("")
            table.play(chance)
        table.host.move("pause")
        look("", "/screen", "/link", "/nowhere")
        table.host.move("resume")
        table.host.move("end")
        look("", "/story")
        for url in (
            table.link,
            server.url,
            *(f"{server.url}/{of}/{game}" for of in ("rules", "odds")),
        ):
            found.update(English(http().get(url).text).found)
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
