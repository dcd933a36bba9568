"""Which language the bots speak to someone who plays alone, with only the built-in packs."""

from html import unescape

import pytest

from facedown.games import GAMES
from tests.support.api import Inside, Table, accepted, http, seated_by

WARNING = 'id="in-english"'


@pytest.fixture(scope="module")
def inside(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("alone")) as server:
        yield server


def home(inside, language):
    return unescape(http().get(inside.url, headers={"Accept-Language": language}).text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("reader", "bots"), [("es-MX", "es"), ("fr", "en")])
def test_every_game_has_spanish_bots_and_otherwise_english_ones(inside, game, reader, bots):
    opened = http().post(inside.url, data={"solo": game}, headers={"Accept-Language": reader})
    packs = accepted(seated_by(Table(inside), opened).call("GET", "/packs"))["packs"]
    assert [pack["language"] for pack in packs if pack["in_use"]] == [bots]


def test_a_french_reader_is_warned_of_every_game_and_a_spanish_one_of_none(inside):
    assert WARNING not in home(inside, "es")
    warning = home(inside, "fr").split(WARNING)[1].split("</p>")[0]
    assert "anglais" in warning
    assert [game.title for game in GAMES.values() if game.title not in warning] == []
