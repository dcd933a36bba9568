"""What holds for a table's page in every game, role and phase, on phones of several sizes."""

import random
from itertools import cycle, islice

import pytest

from facedown.games import GAMES
from tests.browser.layout import FAULTS, phases
from tests.browser.seated import sit
from tests.support.api import Table
from tests.support.browser import ONE_QUICKLY

PHONE, SHORT, NARROW, KEYBOARD_UP = (390, 844), (390, 720), (320, 568), (390, 400)
TWINS = ("Bartholomew Featherstone the Elder", "Bartholomew Featherstone the Younger")


@pytest.mark.parametrize("game", ONE_QUICKLY)
def test_the_story_keeps_its_share_and_nothing_is_covered_cut_or_tiny(phone, server, game):
    table = Table(server, game, *TWINS)
    phones = {person: sit(phone(), person) for person in table.people}
    onlooker, faults = phone().page, {}
    smaller = cycle([NARROW, SHORT, KEYBOARD_UP])

    def look(page, *moment, sizes=()):
        for width, height in (*sizes, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            for fault in page.evaluate(FAULTS):
                faults.setdefault(fault, (*moment, width, height))

    for phase, person in phases(table, random.Random(3)):
        phones[person].reach(table.version)
        sizes = islice(smaller, 1 if phase.startswith("move") else 3)
        look(phones[person].page, phase, person.name, sizes=sizes)
        if phase == "undone":
            for path in ("?watch", "/screen"):
                onlooker.goto(f"/t/{table.code}{path}")
                look(onlooker, path, sizes=[NARROW])
    assert not faults, faults

    chips = phones[table.host].page.locator(".chip")
    assert chips.locator("bdi").all_inner_texts()[:3] == ["Ann", *TWINS]
    assert phones[table.host].page.locator(".chip.due").count() == 0
    for doing in ("acting", "resisting", "helping", "picking", "choosing", "speaking", "next"):
        assert doing not in " ".join(chips.all_inner_texts())


def test_no_other_page_has_tiny_text(phone):
    page = phone(viewport={"width": 320, "height": 568}).page
    odds = [f"/odds/{id}" for id, game in GAMES.items() if game.odds]
    for path in ("/", *odds, *(f"/rules/{id}" for id in GAMES)):
        assert page.goto(path).ok
        smallest = page.evaluate("""Math.min(...[...document.querySelectorAll("body *")]
          .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
          .map((part) => parseFloat(getComputedStyle(part).fontSize)))""")
        assert smallest >= 12, path
