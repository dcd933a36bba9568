"""Choosing a way, skipping a wait and asking the oracle, on a phone."""

from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from tests.bots.test_steering import FORKING, narrated
from tests.support.api import Inside
from tests.support.server import eventually

pytestmark = pytest.mark.slow


@pytest.fixture
def unhurried(tmp_path):
    """Its bots move only when a wait is skipped."""
    with Inside(tmp_path, games=FORKING, bot_pace=100) as server:
        yield SimpleNamespace(url=server.url, port=int(server.url.rpartition(":")[2]))


def at_the_fork(phone, server, **options):
    table = narrated(server)
    cy = phone(server, **options)
    cy.page.goto(f"/t/{table.code}")
    cy.page.get_by_label("Your name").fill("Cy")
    cy.tap("Join as")
    for _step in ("the premise", "the question"):
        version = table.version
        table.host.move("skip_wait")
        eventually(lambda before=version: table.version > before)
    cy.page.reload()
    return table, cy


@pytest.mark.parametrize("script", [True, False], ids=["with a script", "without"])
def test_a_way_is_one_tap(phone, unhurried, script):
    table, cy = at_the_fork(phone, unhurried, java_script_enabled=script)
    if script:
        cy.connected().check_for_everyone()
    cy.control("The <manor>").click()
    cy.sees("chooses: The <manor>", "#entries")
    expect(cy.page.locator(".ways")).to_have_count(0)
    assert table.told().count("Cy chooses: The <manor>") == 1


def test_a_choice_comes_into_view_above_an_open_form(phone, unhurried):
    table = narrated(unhurried)
    cy = phone(unhurried, viewport={"width": 320, "height": 568})
    cy.page.goto(f"/t/{table.code}")
    cy.page.get_by_label("Your name").fill("Cy")
    cy.tap("Join as")
    cy.tap("Charm")
    cy.control("Try something").click()
    cy.page.get_by_role("button", name="Tell the GM").scroll_into_view_if_needed()
    assert cy.page.locator("#hand").evaluate("hand => hand.scrollTop") > 0
    for _step in ("the premise", "the question"):
        version = table.version
        table.host.move("skip_wait")
        eventually(lambda before=version: table.version > before)
    expect(cy.control("The docks")).to_be_in_viewport(ratio=1)


def test_a_double_tap_skips_one_wait(phone, unhurried):
    ann = phone(unhurried, settling=True).play_alone("STACK")
    ann.menu("Your seat and role", "Let a bot play for me")
    ann.page.reload()
    version = ann.connected().version
    skip = ann.control("Skip the wait")
    expect(skip).to_be_enabled()
    skip.dblclick(delay=60)
    ann.sees("Fog", "h1")
    expect(skip).to_be_enabled()
    assert ann.version == version + 1


@pytest.mark.parametrize("script", [True, False], ids=["with a script", "without"])
def test_the_oracle_answers_in_the_story(phone, unhurried, script):
    _table, cy = at_the_fork(phone, unhurried, java_script_enabled=script)
    cy.page.get_by_role("button", name="More to add").click()
    cy.control("Ask the oracle").click()
    cy.page.get_by_label("A yes-or-no question").fill("Is anyone home?")
    if script:
        cy.check_for_everyone()
    cy.control("Unlikely").click()
    cy.sees("Is anyone home?", "#entries")
    cy.sees("It is unlikely, and the oracle turns up", "#entries")
    expect(cy.page.locator("#extras")).to_be_hidden()
