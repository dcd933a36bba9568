"""Each game on a narrow phone, in a made-up language and in the real ones."""

import random

import pytest
from playwright.sync_api import expect

from facedown import languages
from facedown.engine.dealer import FairDealer
from facedown.games import GAMES
from tests.browser.layout import FAULTS, phases
from tests.browser.seated import sit
from tests.support import made_up
from tests.support.api import Inside, Table

NARROW = {"width": 320, "height": 568}

_SPILT = """() => [...document.querySelectorAll("main *, header *, #menu *")]
  .filter((part) => part.checkVisibility() && !part.closest(".unseen, .cast, svg, h1, .card"))
  .filter((part) => [...part.childNodes].filter((node) => node.data?.trim()).some((text) => {
    const words = new Range();
    words.selectNode(text);
    const { left, right } = words.getBoundingClientRect();
    const frame = (part.closest("button, summary, label") ?? document.body).getBoundingClientRect();
    return left < frame.left - 1 || right > frame.right + 1;
  }))
  .map((part) => `spilt: ${part.tagName}.${part.className} ${part.innerText}`)"""


def faults_in(phone, server, game, locale, also=lambda page: ()):
    table, faults = made_up.table(server, game), {}
    phones = {p: sit(phone(server, locale=locale, viewport=NARROW), p) for p in table.people}
    for phase, person in phases(table, random.Random(3)):
        phones[person].reach(table.version)
        page = phones[person].page
        for fault in (*page.evaluate(FAULTS), *page.evaluate(_SPILT), *also(page)):
            faults.setdefault(fault, phase)
    return faults


def english_or_unmirrored(page):
    yield from made_up.English(page.content()).found
    heading, menu = (page.locator(f".top {part}").last.bounding_box() for part in ("h1", "button"))
    if heading["x"] < menu["x"]:
        yield "not mirrored"


def test_a_longer_language_written_right_to_left_fits_and_mirrors(phone, tmp_path):
    with made_up.spoken(tmp_path), Inside(tmp_path, dealer=FairDealer(random.Random(1))) as server:
        server.port = int(server.url.rpartition(":")[2])
        found = {g: faults_in(phone, server, g, made_up.CODE, english_or_unmirrored) for g in GAMES}
    assert found == {game: {} for game in GAMES}


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("code", [code for code in languages.names() if code != "en"])
def test_each_language_fits(phone, server, game, code):
    assert faults_in(phone, server, game, code) == {}


def test_a_choice_in_the_menu_retells_the_story_and_keeps_what_was_being_typed(phone, server):
    table = Table(server, "stack", "Bo")
    bo = sit(phone(locale="de-AT"), table.people[1]).connected()
    expect(bo.page.locator("html")).to_have_attribute("lang", "de")
    bo.page.locator("#say textarea").fill("Half a thought")
    bo.tap(bo.page.locator(".top [popovertarget=menu]"))
    bo.tap(bo.page.locator("summary:has([href='#globe'])"))
    bo.tap("English")
    bo.sees("A game of STACK begins.")
    expect(bo.page.locator("#say textarea")).to_have_value("Half a thought")
