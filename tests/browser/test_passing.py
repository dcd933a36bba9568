"""A device that is passed round, and a shared screen, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.support.api import Table
from tests.support.browser import HOST

COVER = "Who has the device?"


def sit_together(phone, *people):
    code, tokens = people[0].table.code, ".".join(person.token for person in people)
    cookie = {"name": f"facedown-{code}", "value": tokens, "domain": HOST, "path": "/"}
    phone.context.add_cookies([cookie])
    phone.page.goto(f"/t/{code}")
    return phone


def cards(device):
    return device.page.locator("#hand .card[aria-label*=' of ']").filter(visible=True)


@pytest.fixture
def table(server):
    return Table(server, "stack", "Bo", "Cy")


def test_a_shared_screen_stays_one_whoever_leaves_and_outlasts_a_lock(phone, table):
    ann, bo, cy = table.people
    screen = sit_together(phone(), bo, cy)
    screen.page.goto(f"/t/{table.code}/screen")
    for person in (bo, cy):
        screen.connected()
        with screen.page.expect_event("load"):
            person.move("leave")
        expect(screen.page.locator(".screen")).to_be_visible()
    ann.move("lock", on=True)
    screen.sees("comes back by itself")
    ann.move("lock", on=False)
    ann.say("We are back.")
    screen.sees("We are back.", ".screen")


@pytest.mark.parametrize("script", [True, False], ids=["script", "no script"])
@pytest.mark.slow
def test_back_and_forward_never_show_the_last_holders_pages(phone, table, script):
    _ann, bo, cy = table.people
    bo.say("Mine, all mine.")
    device = sit_together(phone(java_script_enabled=script), bo, cy)
    page, start = device.page, device.page.url
    device.tap("I am Bo")
    page.locator(".edit").click()
    device.tap("Back to the table")
    device.menu("Tell me when")
    device.tap("Back to the table")
    device.menu("Your seat", "Your personal link")
    expect(page.locator(".link")).to_contain_text("/claim#")
    device.tap("Back to the table")
    device.tap("I am Cy")
    expect(cards(device).first).to_be_visible()
    for go in [page.go_back] * 8 + [page.go_forward] * 8:
        go()
        assert page.url.startswith(start)
        device.sees(COVER)


def test_hide_needs_no_network_and_back_shows_nothing_afterwards(phone, table):
    _ann, bo, cy = table.people
    bo.say("Mine, all mine.")
    device = sit_together(phone(), bo, cy)
    device.tap("I am Bo")
    device.page.locator(".edit").click()
    device.tap("Back to the table")
    expect(device.connected().control("pass the device")).to_be_in_viewport(ratio=1)
    device.page.route(
        "**/t/*",
        lambda route: route.continue_() if route.request.is_navigation_request() else route.abort(),
    )
    device.tap("pass the device")
    expect(device.page.get_by_text("Pass the device on")).to_be_visible()
    expect(cards(device)).to_have_count(0)
    device.page.go_back()
    device.sees(COVER)


def test_a_screen_that_goes_off_brings_the_cover_which_can_pause(phone, table):
    device = sit_together(phone(), *table.people[1:])
    device.tap("I am Bo")
    shown = device.connected().page.evaluate("""() => {
      Object.defineProperty(document, "hidden", { value: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return document.getElementById("hand").checkVisibility();
    }""")
    assert not shown
    device.sees(COVER)
    device.tap("Pause")
    device.sees("Someone has paused the game", ".stage")
    device.tap("Go on with the game")
    expect(device.control("Pause")).to_be_visible()


def test_a_page_that_the_browser_keeps_for_back_is_blank_and_is_fetched_again(phone, table):
    _ann, bo, cy = table.people
    device = sit_together(phone(), bo, cy)
    device.tap("I am Bo")
    device.menu("Your seat", "Your personal link")
    device.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide', {persisted: true}))")
    expect(device.page.locator(".link")).to_be_hidden()
    other = device.context.new_page()
    other.goto(f"/t/{table.code}")
    device.page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))")
    device.sees(COVER)
