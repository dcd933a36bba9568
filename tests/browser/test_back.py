"""Back closes what lies over a table, and only otherwise leaves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.seated import sit
from tests.browser.test_pictures import choose
from tests.support.api import Table
from tests.support.pictures import plain


@pytest.fixture
def anns(phone, server):
    anns = phone()
    anns.page.goto("/")
    return sit(anns, Table(server, "stack", "Bo").host).connected()


def back(phone):
    phone.page.evaluate("setTimeout(() => history.back())")


def test_back_closes_the_menu_or_the_board_and_then_leaves(anns):
    for panel, way in (("#menu", ()), ("#board", ("The board",))):
        anns.menu(*way)
        expect(anns.page.locator(panel)).to_be_visible()
        back(anns)
        expect(anns.page.locator(panel)).to_be_hidden()
        expect(anns.page.locator("#say")).to_be_visible()
    back(anns)
    anns.sees("Open a table")


@pytest.mark.slow
@pytest.mark.parametrize("reload", [False, True])
def test_panels_closed_by_hand_cost_no_extra_back(anns, reload):
    for _ in range(2):
        anns.menu("Close")
    if reload:
        anns.page.reload()
    back(anns.connected())
    anns.sees("Open a table")


@pytest.mark.slow
def test_back_from_a_page_of_the_menu_comes_to_the_table(anns):
    anns.menu("Search the story")
    anns.sees("A name or a few words")
    back(anns)
    back(anns.connected())
    anns.sees("Open a table")


@pytest.mark.slow
def test_back_closes_an_enlarged_picture(anns):
    anns.tap("+", "#say")
    choose(anns, "#extras", plain(size=(900, 600)))
    expect(anns.page.locator(".story .chosen img")).to_be_visible()
    anns.tap("Say", "#say")
    anns.tap(anns.page.locator("a.picture"))
    expect(anns.page.locator("dialog")).to_be_visible()
    back(anns)
    expect(anns.page.locator("dialog")).to_have_count(0)
    expect(anns.page.locator("a.picture")).to_be_visible()
