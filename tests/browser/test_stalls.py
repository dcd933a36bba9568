"""Phones sleep, sockets die, proxies interfere and servers restart."""

import pytest
from playwright.sync_api import expect

from tests.support.server import Server


class Wire:
    """Sits between a page and its sockets, and can lose everything on one without closing it."""

    def __init__(self, page):
        self.opened = 0
        self._dead_up_to = 0
        page.route_web_socket("**/live", self._connect)

    def go_dead(self):
        self._dead_up_to = self.opened

    def _connect(self, near):
        self.opened += 1
        number, far = self.opened, near.connect_to_server()
        near.on_message(lambda message: number > self._dead_up_to and far.send(message))
        far.on_message(lambda message: number > self._dead_up_to and near.send(message))


def wired(phone):
    """Bo's clock moves only when a test moves it."""
    host, bo = phone().open_table("STACK", "Ada"), phone()
    wire = Wire(bo.page)
    bo.page.clock.install(time="2026-01-01T20:00Z")
    bo.page.clock.pause_at("2026-01-01T21:00Z")
    return host, bo.join(host.code, "Bo"), wire


@pytest.mark.slow
def test_a_phone_that_slept_through_five_moves_is_current_within_two_seconds(phone):
    host, bo, wire = wired(phone)
    wire.go_dead()
    for number in range(5):
        host.say(f"Move {number}")
    expect(bo.page.locator("#entries")).not_to_contain_text("Move")
    bo.page.clock.fast_forward("10:00")
    bo.page.clock.run_for(1000)  # and there the page's own clock stays
    expect(bo.page.locator("#entries .typed")).to_have_text([f"Move {n}" for n in range(5)])


def test_a_socket_that_died_without_closing_is_noticed_and_no_move_is_lost(phone):
    host, bo, wire = wired(phone)
    bo.page.evaluate("""() => new MutationObserver(([{ addedNodes }]) => {
        window.said ??= addedNodes[0]?.data;
    }).observe(document.getElementById("connection"), { childList: true })""")
    wire.go_dead()
    bo.page.get_by_label("Add to the story").fill("Into the void.")
    bo.control("Say", "#say").click()
    bo.page.clock.run_for(4000)
    assert "Reconnecting" in bo.page.evaluate("window.said")
    expect(host.page.locator("#entries .typed")).to_have_text(["Into the void."])
    expect(bo.page.locator("#connection")).to_be_empty()
    assert wire.opened == 2


def test_the_heartbeat_finds_a_dead_socket_when_nobody_is_tapping(phone):
    host, bo, wire = wired(phone)
    wire.go_dead()
    host.say("Are you there?")
    bo.page.clock.run_for(12_500)
    bo.sees("Are you there?")


@pytest.mark.slow
def test_behind_a_proxy_that_blocks_sockets_play_goes_on_by_polling(phone):
    host, bo = phone().open_table("Adventure", "Ada"), phone()
    bo.page.route_web_socket("**/live", lambda socket: socket.close())
    bo.join(host.code, "Bo")
    bo.tap(bo.page.locator("#hand button:not(.quiet, .tool)").first)
    host.tap("Draw", "#hand")
    expect(bo.page.locator("#entries .card")).to_have_count(1)
    expect(host.page.locator(".chip", has_text="Bo")).not_to_contain_text("away")


@pytest.mark.slow
def test_with_no_javascript_every_form_still_works(phone):
    host, bo = phone().open_table("Adventure", "Ada"), phone(java_script_enabled=False)
    bo.page.goto(f"/t/{host.code}")
    bo.page.get_by_label("Your name").fill("Bo")
    bo.tap("Join as")
    bo.tap(bo.page.locator("#hand button:not(.quiet, .tool)").first)
    bo.say("One\nTwo")
    expect(host.page.locator("#entries .typed")).to_have_js_property("textContent", "One\nTwo")
    bo.say("a" * 4001)
    bo.sees("4,000 characters", "#problem")
    expect(bo.page.get_by_label("Add to the story")).to_have_value("a" * 4001)
    host.tap("Draw", "#hand")


@pytest.mark.slow
def test_a_restart_leaves_everyone_where_they_were_and_a_tap_meanwhile_counts_once(phone, tmp_path):
    with Server(tmp_path / "facedown.db") as server:
        host = phone(server).open_table("STACK", "Ada")
        bo = phone(server).join(host.code, "Bo")
        before = bo.page.locator("#hand").inner_text()
        server.kill()
        bo.sees("Reconnecting", "#connection")
        bo.page.get_by_label("Add to the story").fill("Hello?")
        bo.control("Say", "#say").click()
        server.start()
        expect(host.page.locator("#entries .typed")).to_have_text(["Hello?"])
        expect(bo.page.get_by_label("Add to the story")).to_have_value("")
        assert bo.page.locator("#hand").inner_text() == before
