"""What holds for a table's page in every game, role and phase, on phones of several sizes."""

import random
from itertools import cycle, islice, pairwise

import pytest
from playwright.sync_api import expect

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


@pytest.mark.slow
def test_the_pins_take_no_room_from_the_stage_or_the_hand_of_a_small_phone(phone, server):
    ann, bo = Table(server, "stack", "Bo").people
    bos = sit(phone(viewport={"width": 320, "height": 568}), bo).connected()

    def heights():
        return [bos.page.locator(part).bounding_box()["height"] for part in (".scene", "#hand")]

    before = heights()
    ann.move("pin", kind="clock", name="Dawn")
    bos.sees("Dawn", ".strip")
    assert heights() == pytest.approx(before, abs=1)


@pytest.mark.slow
def test_the_invitation_gives_way_to_the_stage_once_a_journey_has_begun(phone, server):
    ann, bo, _cy = Table(server, "adventure", "Bo", "Cy").people
    page = sit(phone(viewport={"width": 320, "height": 568}), ann).connected().page
    expect(page.get_by_role("img", name="QR code")).to_be_in_viewport()
    bo.move("begin", origin="Leeds", destination="Lima")
    expect(page.locator(".stage")).to_be_in_viewport(ratio=0.5)


@pytest.mark.slow
def test_three_sheets_on_a_television_keep_their_stats_apart(phone, server):
    table = Table(server, "stack", "Bo", "Cy", "Di")
    page = phone(viewport={"width": 1280, "height": 720}).page
    page.goto(f"/t/{table.code}/screen")
    names = [name.bounding_box() for name in page.locator(".stack-stats small").all()]
    assert len(names) == 15
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(names))
