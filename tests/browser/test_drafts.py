"""No typed word is lost, and none that was sent comes back."""

import random

import pytest
from playwright.sync_api import expect

from facedown.engine.text import MAX_POST
from tests.browser.seated import sit, take
from tests.support.api import Table
from tests.support.browser import ONE_QUICKLY


def say_box(phone):
    return phone.page.get_by_label("Add to the story")


@pytest.mark.slow
def test_a_half_made_character_outlasts_an_undo_a_reload_and_a_refusal(phone, server):
    table = Table(server, "destiny", "Bo")
    storyteller, player = table.people
    bo = sit(phone(), player).connected()
    suit = bo.page.locator("#hand input[type=radio]").last
    suit.check()
    take(storyteller, "set_title", title="One")
    bo.reach(storyteller.move("undo")["version"])
    expect(suit).to_be_checked()
    bo.page.reload()
    expect(suit).to_be_checked()

    bo.connected().tap("weak suit")
    bo.tap("Your character", "#hand")
    age, history = bo.page.get_by_label("Age", exact=True), bo.page.get_by_label("History")
    age.fill("41")
    history.fill("Born at sea")
    history.evaluate("(box) => box.setSelectionRange(4, 4)")
    take(storyteller, "set_title", title="Two")
    bo.reach(storyteller.move("undo")["version"])
    bo.page.keyboard.type(",")
    bo.page.reload()
    expect(history).to_be_visible()
    expect(history).to_have_value("Born, at sea")

    history.fill("a" * (MAX_POST + 1))
    bo.connected().tap("Save", "#hand")
    bo.sees(f"{MAX_POST:,} characters", "#problem")
    expect(age).to_have_value("41")
    history.fill("Born at sea")
    bo.tap("Save", "#hand")
    expect(history).to_be_hidden()
    expect(say_box(bo)).to_have_value("")
    assert bo.page.evaluate("Object.keys(localStorage).filter((key) => !/seen$/.test(key))") == []


def test_words_whose_box_is_taken_away_wait_in_the_say_box_until_it_is_back(phone, server):
    table = Table(server, "adventure", "Bo", "Cy")
    mc, adventurer, _force = table.people
    take(adventurer, "begin")
    bo = sit(phone(), adventurer).connected()
    attempt = bo.page.locator("#hand textarea")
    attempt.fill("I hail a cab")
    say_box(bo).fill("One moment")
    take(mc, "draw")
    expect(say_box(bo)).to_have_value("One moment\nI hail a cab")
    bo.page.reload()
    expect(say_box(bo)).to_have_value("One moment\nI hail a cab")
    while not attempt.count():
        bo.reach(table.play(random.Random(table.version))["version"])
    expect(attempt).to_have_value("I hail a cab")
    expect(say_box(bo)).to_have_value("One moment")


@pytest.mark.parametrize("lost", ["answer", "line"])
def test_a_line_sent_before_a_reload_is_told_once_and_is_no_draft(phone, server, lost):
    table, ann, dead = Table(server), phone(), []

    def wire(near):
        far, first = near.connect_to_server(), not dead
        near.on_message(lambda sent: (first and dead and lost == "line") or far.send(sent))
        far.on_message(lambda sent: (first and dead) or near.send(sent))

    ann.page.route_web_socket("**/live", wire)
    ann.page.clock.install(time="2026-01-01T20:00Z")
    ann.page.clock.pause_at("2026-01-01T21:00Z")
    sit(ann, table.host).connected()
    dead.append(True)
    say_box(ann).fill("Into the void.")
    ann.control("Say", "#say").click()
    say_box(ann).fill("Into the void. And then")
    ann.page.reload()
    expect(ann.page.locator("#entries .typed")).to_have_text(["Into the void."])
    expect(say_box(ann)).to_have_value(" And then")
    assert table.lines() == ["Into the void."]


@pytest.mark.slow
def test_on_a_passed_device_each_seat_has_its_own_drafts(phone):
    device = phone().open_table("STACK", "Ann")
    device.tap("Only one device")
    device.page.locator(".welcome").get_by_label("Someone who shares this device").fill("Bo")
    device.tap("Add", ".welcome")
    device.page.goto(f"/t/{device.code}")
    device.tap("I am Ann")
    say_box(device.connected()).fill("The butler did it")
    device.page.evaluate("""() => {
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    device.tap("I am Bo")
    expect(say_box(device.connected())).to_have_value("")
    device.tap("Bo is done")
    device.tap("I am Ann")
    expect(say_box(device)).to_have_value("The butler did it")


def test_a_correction_outlasts_a_reload_and_each_paragraph_runs_its_own_way(phone, server):
    table = Table(server)
    line = table.host.say("Helo")
    ann = sit(phone(), table.host)
    ann.page.goto(f"/t/{table.code}/lines/{line}")
    ann.page.get_by_label("Your words").fill("Hello!\nمرحبا!\nGoodbye!")
    ann.page.reload()
    ann.tap("Save the correction")
    # Where each paragraph's first letter and its closing mark stand, from the left.
    places = ann.page.locator(".typed").evaluate("""({ firstChild: text }) =>
      [[0, 5], [7, 12], [14, 21]].map((ends) => ends.map((at) => {
        const range = new Range();
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getBoundingClientRect().left;
      }))""")
    assert [first < mark for first, mark in places] == [True, False, True]
    assert places[1][0] > 300


def test_a_fold_that_is_marked_to_stay_open_is_not_closed_by_a_send(phone, server):
    table = Table(server, "destiny", "Bo")
    take(table.people[1], "create")
    ann = sit(phone(), table.host).connected()
    ann.tap("Damage", "#hand")
    ann.tap("Hurt", "#hand")
    expect(ann.page.locator("#hand [data-stays-open]")).to_have_attribute("open", "")


@pytest.mark.slow
def test_a_page_left_open_over_an_upgrade_loads_itself_again_with_its_draft(phone, server):
    table, ann, sockets = Table(server), phone(), []

    def wire(near):
        """The second socket, and only that one, finds a newer server."""
        far = near.connect_to_server()
        sockets.append(near)
        if len(sockets) == 2:
            far.on_message(lambda sent: near.send(sent.replace('"edition":"', '"edition":"new')))

    ann.page.route_web_socket("**/live", wire)
    say_box(sit(ann, table.host).connected()).fill("Half a thought")
    assert len(sockets) == 1
    with ann.page.expect_navigation():
        sockets[0].close()
    expect(say_box(ann.connected())).to_have_value("Half a thought")


_TYPE_EVERYWHERE = """(step) => [...document.querySelectorAll("#hand :is(textarea, input)")]
  .filter((box) => ["text", "textarea"].includes(box.type) && !box.value.includes("~"))
  .map((box, place) => {
    box.value += `~${step}.${place}~`;
    box.dispatchEvent(new Event("input", { bubbles: true }));
    return `~${step}.${place}~`;
  })"""
_ALL_TYPED = (
    """() => [...document.querySelectorAll("textarea, input")].map((b) => b.value).join()"""
)


@pytest.mark.parametrize("game", ONE_QUICKLY)
def test_in_any_game_every_typed_word_is_still_on_the_page_once(phone, server, game):
    chance, table = random.Random(game), Table(server, game, "Bo", "Cy")
    device, total = phone(), 0
    for person in (table.people[1], table.host):
        sit(device, person).connected()
        typed = []
        for step in range(8):
            typed += device.page.evaluate(_TYPE_EVERYWHERE, step)
            table.play(chance)
            if step % 3 == 1:
                table.host.send("undo")  # refused once a card has been seen
            if step == 5:
                device.page.reload()
            device.connected().reach(table.version)
            shown = device.page.evaluate(_ALL_TYPED)
            assert [words for words in typed if shown.count(words) != 1] == []
        total += len(typed)
    assert total > 1
