"""WebKit, which is the engine of every browser on an iPhone, and Firefox."""

import json
import random

import pytest

from facedown.games import GAMES
from tests.browser.seated import take
from tests.support.api import Table
from tests.support.other_browsers import PHONE, firefox, webkit
from tests.support.server import eventually

# Selenium says this of its own code for WebKit.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning")

CALLS = ("call_action", "call_resist", "challenge", "draw")
COVER = "Who has the device?"
SAY = "#say textarea"
SHORT, NARROW = (390, 664), (320, 568)
"""The first is what Safari's bars leave of an iPhone 14."""

_FAULTS = """
const all = (selector) => [...document.querySelectorAll(selector)]
  .filter((part) => part.checkVisibility() && !part.closest(".unseen"));
const box = (part) => part.getBoundingClientRect();
const size = (part) => parseFloat(getComputedStyle(part).fontSize);
const onTop = (part) => [4, box(part).height - 4].every((down) => part.contains(
  document.elementFromPoint(box(part).left + box(part).width / 2, box(part).top + down)));
const worded = (part) => [...part.childNodes].some((node) => node.data?.trim());
for (const animation of document.getAnimations()) animation.finish();
scrollTo(0, 0);
return Object.entries({
  "too wide": all("html").filter((page) => page.scrollWidth > innerWidth),
  "slides sideways": all("#hand, .scene, #scroll, #menu").filter((part) =>
    getComputedStyle(part).overflowX === "auto" && part.scrollWidth > part.clientWidth),
  "tiny": all("body *").filter((part) => worded(part) && size(part) < 12),
  "covered": all("#say > *").filter((part) => !onTop(part)),
  "over its link": all(".qr").filter((code) => box(code).right > box(code.nextElementSibling).left),
  "under a third": all("#scroll").filter((story) =>
    innerHeight >= 844 && box(story).height < innerHeight / 3),
  "an iPhone would zoom in on it": all("textarea, select, input:not([type=radio], [type=checkbox])")
    .filter((field) => size(field) < 16),
}).flatMap(([fault, parts]) => parts.map((part) => `${fault}: ${part.outerHTML.slice(0, 60)}`))"""

_WAYS_ON = """const [types] = arguments;
const shown = (selector) => [...document.querySelectorAll(`#hand :is(${selector})`)]
  .filter((control) => control.checkVisibility() && !control.disabled);
const typeOf = (button) =>
  new URLSearchParams(new FormData(button.form, button).getAll("move").join("&")).get("type");
const moves = shown("button:not([type=button])").filter((button) => types.includes(typeOf(button)));
const choices = shown(".pick:has(input:not(:checked))");
const chosen = shown(".pick:has(:checked)").length;
const folds = shown("details:not([open]) > summary");
return [chosen || !choices.length ? moves : [], choices, moves, folds]
  .find((controls) => controls.length)"""

_NOTE_RETURNS = """addEventListener("pageshow", ({ persisted }) => {
  const secrets = [...document.querySelectorAll("#hand .card, .link, textarea")];
  const shown = secrets.some((secret) => secret.checkVisibility({ visibilityProperty: true }));
  const before = JSON.parse(sessionStorage.returns ?? "[]");
  if (persisted) sessionStorage.returns = JSON.stringify([...before, shown]);
})"""
"""Whether this page shows anything of its seat's, each time that it comes out of the Back cache."""


@pytest.fixture(scope="module", params=[webkit, firefox])
def browser(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield browser


def move_by_taps(browser, person, offers, chance):
    version = person.table.version
    for _ in range(8):
        types = [offer["move"]["type"] for offer in offers]
        browser.tap(chance.choice(browser.run(_WAYS_ON, types)))
        if person.table.version > version:
            return
    raise AssertionError(f"No tap makes any of {types}: {browser.text('#hand')}")


def faults_in(browser, name, sizes=(PHONE,)):
    found = []
    for width, height in sizes:
        browser.resize(width, height)
        found += [(name, width, height, fault) for fault in browser.run(_FAULTS)]
        browser.photograph(f"{name}-{height}")
    return found


def next_to_move(table, chance):
    """Someone who is awaited, or else the narrator with a contest to call; and their offers."""
    due = [(each, [o for o in each.game_offers() if o["due"]]) for each in table.people]
    calls = [o for o in table.host.game_offers() if o["move"]["type"] in CALLS]
    return chance.choice(
        [(each, offers) for each, offers in due if offers] or [(table.host, calls)]
    )


def play_some(browser, game, person, chance, moves=4):
    """Their moves are made by taps, and the others' through the API. Returns faults of layout."""
    faults = []
    browser.sit(person)
    for number in range(moves):
        while (turn := next_to_move(person.table, chance))[0] is not person:
            turn[0].move(**chance.choice(turn[1])["move"])
        browser.catch_up()
        sizes = (NARROW, SHORT, PHONE) if number == 1 else (PHONE,)
        faults += faults_in(browser, f"{game}-{person.name}-{number}", sizes)
        move_by_taps(browser, *turn, chance)
    return faults


@pytest.mark.parametrize("game", GAMES)
def test_each_game_is_played_to_its_credits_by_taps_and_fits_a_phone(browser, server, game):
    table, chance = Table(server, game, "Bo", "Cy"), random.Random(game)
    faults = play_some(browser, game, table.people[1], chance)
    faults += play_some(browser, game, table.host, chance)
    browser.tap("^Menu")
    faults += [fault for fault in faults_in(browser, f"{game}-menu") if "covered" not in fault[-1]]
    end_the_game(browser)
    assert table.spectator.view["status"] == "over"
    assert faults + faults_in(browser, f"{game}-credits", (NARROW, PHONE)) == []


def end_the_game(browser):
    browser.tap("^End the game", "#menu")
    browser.tap("^End it here", "#menu")
    browser.sees("Bo", ".credits")
    browser.catch_up()


def test_a_table_is_opened_from_the_home_page_and_joined_by_its_code(browser, server):
    browser.driver.get(server.url)
    assert faults_in(browser, "home", (NARROW, PHONE)) == []
    browser.type("[name=name]", "Ann")
    browser.tap("^Adventure", ".games")
    browser.tap("^Open the table")
    browser.catch_up()
    browser.tap("^Copy the link", ".welcome")
    browser.sees("Copied", ".welcome")
    code = browser.text(".welcome .code")

    browser.driver.delete_all_cookies()
    browser.driver.get(server.url)
    browser.type("[name=code]", code.lower())
    browser.tap("^Find it")
    browser.type("[name=name]", "Bo")
    assert faults_in(browser, "invitation") == []
    browser.tap("^Join as")
    browser.catch_up()
    browser.sees("Ann", ".cast")


def test_a_second_tap_on_a_new_button_is_ignored(browser, server):
    table = Table(server, "stack", "Bo")
    browser.sit(table.host)
    for title in ("One", "Two", "Three"):
        take(table.host, "set_premise", title=title)
    browser.catch_up()
    browser.press(*[browser.aim("^Undo")] * 2)
    browser.sees("Two", "h1")
    browser.aim("^Undo")
    assert table.host.view["title"] == "Two"

    browser.press(*[browser.aim("^Menu")] * 2)  # The second falls on Close.
    browser.aim("^Close", "#menu")


def test_drafts_outlast_the_others_moves_and_a_reload_but_not_being_sent(browser, server):
    table = Table(server, "destiny", "Bo")
    storyteller, bo = table.people
    take(bo, "create")
    browser.sit(bo)
    browser.type(SAY, "One moment")
    browser.tap("^Your character", "#hand")
    history = "#hand textarea[name=history]"
    browser.type(history, "Born at sea")
    browser.run("document.activeElement.setSelectionRange(4, 4)")
    take(storyteller, "set_title", title="One")
    storyteller.move("undo")
    browser.catch_up()
    browser.driver.switch_to.active_element.send_keys(",")
    browser.driver.refresh()
    browser.catch_up()
    assert [browser.value(history), browser.value(SAY)] == ["Born, at sea", "One moment"]

    browser.tap("^Save", "#hand")
    browser.tap("^Say", "#say")
    browser.sees("One moment", "#entries")
    assert "Born, at sea" in str(bo.view)
    assert browser.value(SAY) == ""
    browser.driver.refresh()
    browser.catch_up()
    assert browser.value(SAY) == ""


def test_a_paragraph_in_the_say_box_gets_more_than_one_line(browser, server):
    browser.sit(Table(server).host)
    empty = browser.find(SAY).size["height"]
    browser.type(SAY, "The door creaks open, and something old and patient looks out at us all.")
    browser.photograph("paragraph")
    assert (
        browser.run(
            "const [b] = arguments; return b.scrollHeight - b.clientHeight", browser.find(SAY)
        )
        <= 1
    )
    assert browser.find(SAY).size["height"] > empty


def test_on_a_passed_device_back_never_shows_the_last_holders_pages(browser, server):
    table = Table(server, "stack", "Bo", "Cy")
    _ann, bo, cy = table.people
    bo.say("Mine, all mine.")
    browser.sit(cy)
    browser.driver.get(f"{table.link}/claim#{bo.token}")
    browser.tap("^Take my seat")
    browser.tap("^I am Bo")
    browser.catch_up()
    browser.run(_NOTE_RETURNS)
    browser.tap(browser.find(".edit"))
    browser.find("textarea:not(#say *)")
    browser.run(_NOTE_RETURNS)
    browser.tap("^Back to the table")
    browser.find("#hand .card")
    browser.catch_up()
    browser.run(_NOTE_RETURNS)
    for control in ("^Menu", "^Your seat", "^Your personal link"):
        browser.tap(control)
    browser.sees("/claim#")
    browser.run(_NOTE_RETURNS)
    browser.tap("^Back to the table")
    browser.tap("^I am Cy")
    browser.tap("^Cy is done")
    browser.sees(COVER)
    browser.catch_up()
    browser.photograph("cover")

    for _ in range(4):
        browser.run("window.left = true; history.back()")
        browser.until(
            "return !window.left && document.body?.innerText.includes(arguments[0])", COVER
        )
        browser.catch_up()  # Before its scripts have run, Back may only use up a panel's step.
    returns = json.loads(browser.run("return sessionStorage.returns ?? '[]'"))
    assert not any(returns)
    # Firefox keeps no page that is marked no-store. WebKit does, over plain HTTP.
    assert returns or browser.driver.name == "firefox"


def test_back_to_a_table_shows_what_has_happened_since_and_keeps_the_draft(browser, server):
    table = Table(server, "stack", "Bo")
    browser.sit(table.people[1])
    browser.type(SAY, "Half a thought")
    browser.tap("^Menu")
    browser.tap("^Home", "#menu")
    browser.sees("Your tables")
    table.host.say("Meanwhile.")
    browser.run("history.back()")
    browser.sees("Meanwhile.", "#entries")
    browser.catch_up()
    assert browser.value(SAY) == "Half a thought"


def test_with_no_popovers_the_menu_and_its_questions_still_open_and_close(server, tmp_path):
    table = Table(server, "adventure", "Bo")
    take(table.people[1], "begin")
    with webkit(tmp_path, without=["PopoverAttribute"]) as browser:
        browser.sit(table.host)
        assert browser.run("return 'popover' in document.body") is False
        assert not browser.shows("^Close")
        browser.type(SAY, "Hello")
        browser.tap("^Say", "#say")
        eventually(lambda: browser.value(SAY) == "")
        browser.tap("^Bo", ".cast")
        browser.photograph("plain-characters")
        browser.tap("^Close", "#characters")
        assert not browser.shows("^Turn the card")
        browser.tap("^Final attempt")
        browser.photograph("plain-question")
        browser.tap("^Not yet")
        assert not browser.shows("^Turn the card")
        browser.tap("^Menu")
        end_the_game(browser)
        assert not browser.shows("^Close")
