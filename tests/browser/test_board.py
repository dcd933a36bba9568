"""The board on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.seated import sit
from tests.support.api import Table


def test_a_clock_is_pinned_in_two_taps_and_a_name_and_fills_for_everyone(phone, server):
    ann, bo = Table(server, "stack", "Bo").people
    bos = sit(phone(), bo).connected()
    ann.say("Dawn is near.")
    bos.tap(bos.page.locator("#plus"))
    bos.page.get_by_label("Pin a name").fill("Dawn")
    bos.tap("Clock", "#extras")
    bos.tap(bos.page.get_by_label("Tick “Dawn”"))
    bos.tap("Dawn", "#entries")
    bos.sees("1 of 4", "#board")
    ann.move("change_pin", pin=ann.look()["board"][0]["pin"], ticks=3, note="The guards wake.")
    bos.sees("The guards wake.", "#board")
    expect(bos.page.locator(".strip").get_by_label("3 of 4")).to_be_attached()


@pytest.mark.slow
def test_an_unsent_secret_never_reaches_the_say_box_and_outlasts_a_reload(phone, server):
    ann, bo = Table(server, "stack", "Bo").people
    ann.move("pin", kind="person", name="Odile", secret=True)
    anns = sit(phone(), ann).connected()
    expect(anns.page.locator(".strip").get_by_text("Odile")).to_be_hidden()  # as friends look on
    anns.tap("Friends scan this")

    def open_odile():
        anns.tap("Odile", ".strip")
        anns.tap("Add a note", "#board")

    open_odile()
    anns.page.get_by_label("Note", exact=True).fill("She sold the route.")
    anns.check_for_everyone()
    anns.tap("The whole board", "#board")
    bo.move("pin", kind="place", name="The docks")
    anns.sees("The docks", "#board")
    expect(anns.page.locator("#board").get_by_label("Keep it secret")).to_be_checked()
    anns.check_for_everyone()
    anns.page.reload()
    anns.connected().tap("Friends scan this")
    expect(anns.page.get_by_label("Add to the story")).to_have_value("")
    open_odile()
    anns.tap("Save", "#board")
    anns.sees("She sold the route.", ".opened")
    anns.tap("Reveal it", "#board")
    assert bo.look()["board"][-1]["note"] == "She sold the route."
    anns.tap("Unpin…", "#board")
    anns.tap("Unpin it for good", "#board")
    anns.sees("The objective", "#board")
    assert [pin["name"] for pin in bo.look()["board"]] == ["The docks"]


@pytest.mark.slow
def test_anyones_line_is_pinned_from_with_a_script_or_without(phone, server):
    ann, bo = Table(server, "stack", "Bo").people
    ann.say("Fog lies on the harbour.")
    bos = sit(phone(), bo).connected()
    bos.page.locator(".narration .typed").click()
    bos.tap("Pin this")
    bos.page.locator("#board").get_by_label("Pin a name").fill("Fog")
    bos.tap("Thing", "#board")
    bos.sees("Things", "#board")

    plain = sit(phone(java_script_enabled=False), bo)
    for control in ("Board", "Pin from a line"):
        plain.tap(control, "main")
    plain.tap("Fog lies", "details[open]")
    plain.page.get_by_label("Pin a name").fill("The harbour")
    for control in ("Place", "Back to the table"):
        plain.tap(control)
    plain.tap("the harbour", "#entries")
    plain.sees("Fog lies on the harbour.", ".opened")
    assert [pin["kind"] for pin in ann.look()["board"]] == ["thing", "place"]


@pytest.mark.slow
def test_a_pin_of_an_earlier_game_is_erased_from_the_panel(phone, server):
    ann, bo = Table(server, "stack", "Bo").people
    for name in ("The docks", "Odile"):
        bo.move("pin", kind="person", name=name, note="Not for the book.")
    ann.move("end")
    ann.move("play_again", game="stack")
    bos = sit(phone(), bo).connected()
    bos.tap(bos.page.locator("#plus"))
    bos.tap("The whole board", "#extras")
    for control in ("Pins of earlier games", "Odile"):
        bos.tap(control, "#board")
    bos.tap("Unpin…", "#board details[open]")
    bos.tap("Unpin it for good", "#board details[open]")
    expect(bos.page.locator("#board").get_by_text("Odile")).to_have_count(0)
    bos.sees("The docks", "#board")
    assert "Odile" not in ann.page("/story.md").text
