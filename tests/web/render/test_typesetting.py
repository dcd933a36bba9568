"""Pages keep each language's own capitals and spaces."""

import random
import re

import pytest

from facedown.engine.dealer import FairDealer
from facedown.games import GAMES
from facedown.web.render.templating import environment
from tests.support.api import Inside, Table, http


def test_capital_raises_the_first_letter_and_leaves_german_nouns_alone():
    line = environment().from_string("{{ words | capital }}")
    assert line.render(words="keine Karten") == "Keine Karten"


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_no_space_comes_between_japanese_sentences(game, tmp_path):
    with Inside(tmp_path, dealer=FairDealer(random.Random(1))) as server:
        table, chance = Table(server, game, "Bo", "Cy"), random.Random(1)
        table.headers["Accept-Language"] = "ja"
        pages = [http().get(f"{server.url}/rules/{game}", headers=table.headers).text]
        for _ in range(10):
            table.play(chance)
            pages += [person.page("").text for person in table.people]
    assert all("。" in page for page in pages)
    assert set(re.findall(r"\w+。\s+[^\s<]+", "".join(pages))) == set()
