"""“I was here”, on phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_seats import hand, pair


def knock(host, asker):
    return host.page.locator(".knock", has_text=asker.page.locator(".callsign strong").inner_text())


@pytest.mark.slow
def test_the_host_tells_two_askers_apart_and_their_pages_move_on_by_themselves(phone):
    host, bo = pair(phone)
    cards, stranger, new = hand(bo), phone(), phone()
    stranger.page.goto(f"/t/{host.code}")
    stranger.tap("I was here")
    stranger.tap("I am Bo")
    stranger.check_for_everyone()
    host.menu("This table", "Lock the table")
    new.page.goto(f"/t/{host.code}")
    new.check_for_everyone()
    new.page.get_by_label("Your name at this table").fill("bo")
    new.tap("Ask for my seat")
    expect(knock(host, new)).to_contain_text("in use right now")
    host.check_for_everyone()
    host.tap(knock(host, stranger).get_by_text("Refuse"))
    stranger.sees("said no")
    host.connected().tap(knock(host, new).get_by_text("Let them in"))
    assert hand(new) == cards
    host.sees("Bo is back on another browser, let in by Ada.")
    bo.sees("This browser had a seat here")
    assert host.errors == new.errors == stranger.errors == []


@pytest.mark.slow
def test_with_no_script_the_askers_page_moves_on_too(phone):
    host, bo = pair(phone)
    cards, new = hand(bo), phone(java_script_enabled=False)
    bo.context.close()
    new.page.goto(f"/t/{host.code}")
    new.tap("I was here")
    new.tap("I am Bo")
    expect(host.page.locator(".knock")).to_contain_text("They get that seat")
    host.tap("Let them in")
    assert hand(new) == cards


@pytest.mark.slow
def test_a_personal_link_outlasts_a_reload_and_a_dead_one_says_so(phone):
    _, bo = pair(phone)
    cards, new = hand(bo), phone()
    bo.menu("Your seat", "Give my seat", "Give up my seat")
    link = bo.page.locator(".link").inner_text()
    new.page.goto(link)
    new.page.reload()
    new.tap("Take my seat")
    bo.page.reload()
    expect(bo.page.locator(".link")).to_have_text(link)
    assert hand(new) == cards
    new.menu("Your seat", "Leave for good", "Leave the table")
    new.sees("This browser had a seat here")
    bo.page.goto(link)
    bo.tap("Take my seat")
    bo.sees("That link no longer works")
