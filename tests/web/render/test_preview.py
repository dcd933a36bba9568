"""What a chat app makes of a link."""

import re
from html import unescape

import pytest

from facedown.games import GAMES
from tests.support.api import Inside, Table, http


def card(response):
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', response.text)
    return {name: unescape(content) for name, content in tags}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_invitations_card_names_the_game_and_takes_no_seat(server, game):
    table = Table(server, game.id, host="Annabel")
    version = table.host.say("The butler did it.")
    for path in ("", "?k=0123456789", "?watch", "/screen"):
        found = card(table.spectator.page(path))
        assert (found["title"], found["description"]) == (
            f"Join a game of {game.title}",
            str(game.blurb),
        )
        assert found["url"] == table.link + path
        assert not re.search("Annabel|butler", str(found))
    assert table.version == version

    assert found["image"] == f"{server.url}/static/previews/{game.id}.png"
    picture = http().get(found["image"]).content
    size = [int.from_bytes(picture[start : start + 4]) for start in (16, 20)]
    assert size == [int(found["image:width"]), int(found["image:height"])]
    assert len(picture) < 60_000


def test_a_personal_link_and_a_locked_table_give_nothing_away(server):
    table = Table(server, host="Annabel")
    pages = [table.spectator.page("/claim")]
    table.host.move("lock", on=True)
    pages += [table.spectator.page(path) for path in ("", "?watch", "/screen", "/claim")]
    for page in pages:
        assert card(page) == {}
        assert not re.search("Annabel|STACK", page.text)


def test_a_cards_addresses_are_those_that_friends_can_reach(tmp_path):
    def addresses(link):
        found = card(http().get(link))
        return found["url"], found["image"]

    with Inside(tmp_path, public_url="https://games.test/play") as server:
        code = Table(server).code
        for root in ("/play", ""):  # a proxy may strip it
            assert addresses(f"{server.url}{root}/t/{code}") == (
                f"https://games.test/play/t/{code}",
                "https://games.test/play/static/previews/stack.png",
            )
    with Inside(tmp_path, lan_url="http://laptop.test:8000") as server:
        assert addresses(f"{server.url}/t/{code}")[1].startswith("http://laptop.test:8000/static/")
        server.site.move_to("https://relay.test")  # as a tunnel does
        assert addresses(f"{server.url}/t/{code}")[0] == f"https://relay.test/t/{code}"
        assert addresses(server.url) == (
            "https://relay.test/",
            "https://relay.test/static/previews/facedown.png",
        )
