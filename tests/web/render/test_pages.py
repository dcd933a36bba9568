"""All that makes live pages quick must change nothing that anyone sees."""

import asyncio
import json
import random
import re
from contextlib import closing

import pytest

from facedown.engine.dealer import FairDealer
from facedown.games import GAMES
from facedown.settings import Settings
from facedown.storage import open_store
from facedown.web.app import create_app
from facedown.web.pages.viewer import Viewer
from facedown.web.render.live_page import LivePage
from facedown.web.site import Site
from tests.support.driver import choose

NAMES = ("<b>Ann</b>", "Bo & 'Co'", '"Cy"', "さくら")
SLOT = re.compile(r'<div id="([^"]+)" data-region>')


class Browser:
    """Keeps what it is sent, as the page's script does."""

    def __init__(self, site, table, seat=None, token=""):
        self.tokens, self.regions = {}, {}
        held = {seat: token} if seat else {}
        self.viewer = Viewer(held=held, seat=seat, screen=False, nearby="")
        self._page = LivePage(site, table, self.viewer)
        self.regions |= json.loads(self._page.catch_up(0))["regions"]
        table.audience.admit(self)

    def hear(self, news):
        self.regions |= json.loads(self._page.update(news))["regions"]

    notice_presence = hear

    def shows(self, html):
        return SLOT.sub(lambda slot: slot[0] + self.shows(self.regions[slot[1]]), html)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_page_kept_up_to_date_is_what_plain_jinja_would_draw_afresh(game, tmp_path):
    chance = random.Random(2)

    async def play(site, plain):
        table, host, token = await site.lobby.open(game, game.options(), NAMES[0], None)
        tokens = {host: token} | dict([await table.sit(name, None) for name in NAMES[1:]])
        browsers = [Browser(site, table, *held) for held in tokens.items()]
        await table.move(token, {"type": "show_odds", "on": True})
        for number in range(50):
            if number % 20 == 7:
                browsers.append(Browser(site, table))
            if number % 15 == 3:
                table.audience.visit([chance.choice(list(tokens))])
            offers = [(seat, o) for seat in tokens for o in table.seen_by(seat).game_offers]
            if not offers:
                break
            due = [pair for pair in offers if pair[1].due]
            seat, offer = chance.choice(due if due and chance.random() < 0.7 else offers)
            move = choose(game, offer, chance).model_dump()
            await table.move(tokens[seat], move | ({"text": "<i>&"} if "text" in move else {}))
            for browser in browsers:
                for id, html in LivePage(plain, table, browser.viewer).regions().items():
                    assert browser.shows(f'<div id="{id}" data-region></div>') == html
        assert number > 15

    settings = Settings(packs=tmp_path)
    with closing(open_store(str(tmp_path / "facedown.db"), serving=True)) as store:
        site = create_app(settings, store, GAMES, dealer=FairDealer(chance)).site
        plain = Site(settings, site.lobby, ())
        asyncio.run(play(site, plain))
