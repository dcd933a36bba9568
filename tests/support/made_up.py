"""A made-up language: English in Hebrew letters, 40% longer, and so written right to left."""

import json
import math
import re
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser

import pytest

from facedown import languages
from scripts import catalogs
from tests.support.api import Table

CODE = "he"
PROPER = (
    r"Facedown|STACK|Adventure|Destiny Cards|https?://\S+|\b[A-Z0-9]{3}(-[A-Z0-9]{3}){2}\b|English"
)
_LETTERS = "אבגדהוזחטיכלמנסעפצקרשתםןףץ"

marked = cache(catalogs.marked)


def translated(english):
    def word(found):
        if found[1]:
            return found[1]
        longer = (found[0].lower() * 2)[: math.floor(len(found[0]) * 1.4 + 0.5)]
        return "".join(_LETTERS[ord(letter) - ord("a")] for letter in longer)

    return re.sub(r"(\{\w+\}|</?\w+>)|[A-Za-z]+", word, english)


@contextmanager
def spoken(folder, translate=translated):
    """Servers in this process speak it, from a catalog that is read like any other."""
    file = folder / f"{CODE}.po"
    catalog = catalogs.blank(CODE)
    for message in filter(lambda message: message.id, marked()):
        if message.pluralizable:
            forms = (message.id[0], *[message.id[1]] * (catalog.num_plurals - 1))
            catalog.add(message.id, tuple(map(translate, forms)))
        else:
            catalog.add(message.id, translate(message.id), context=message.context)
    catalogs.save(file, catalog)
    (folder / "names.json").write_text(json.dumps(catalogs.own_names(folder)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(languages, "FOLDER", folder)
        patch.setattr(languages, "_read", {"en": languages.find("en")})
        languages.names.cache_clear()
        try:
            yield
        finally:
            languages.names.cache_clear()


def table(server, game):
    """Where nobody writes a word of English."""
    table = Table(server, game, "ボー", "サイ", host="アン")
    table.own_words["initiative"] = {"sides": ["赤", "青"]}
    return table


class English(HTMLParser):
    """The English that a page shows or says aloud."""

    def __init__(self, page):
        super().__init__()
        self.found = set()
        # Packs have a language of their own.
        packs = r"<button[^>]*choose_pack.*?</button>"
        self.feed(re.sub(rf"<style>.*?</style>|{packs}", "", page, flags=re.S))

    def handle_starttag(self, tag, attributes):
        for name, value in attributes:
            if name in ("aria-label", "title", "placeholder", "alt"):
                self.handle_data(value)

    def handle_data(self, data):
        if re.search("[A-Za-z]{2}", re.sub(PROPER, "", data)):
            self.found.add(data.strip())
