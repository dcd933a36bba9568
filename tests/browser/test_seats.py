"""Keeping a seat, moving it, sharing a device, and the host's powers."""

import re
import time

import pytest
from playwright.sync_api import expect

DAY = 24 * 60 * 60


def hand(person):
    cards = person.page.locator("#hand .card[aria-label*=' of ']")
    expect(cards.first).to_be_visible()
    return sorted({card.get_attribute("aria-label") for card in cards.all()})


def pair(phone):
    host = phone().open_table("STACK", "Ada")
    return host, phone().join(host.code, "Bo")


def following_link(phone, shown_to):
    """A new phone, at the link on this person's page."""
    new = phone()
    new.page.goto(shown_to.page.locator(".link").inner_text())
    return new


def seat_cookie(person):
    return next(each for each in person.context.cookies() if each["name"] == "facedown_browser")


def chip(person, name):
    return person.page.locator(".chip", has_text=name)


@pytest.mark.slow
def test_the_seat_outlasts_sixty_days_and_each_visit_renews_it(phone):
    _, bo = pair(phone)
    cookie = seat_cookie(bo)
    assert cookie["httpOnly"]
    assert cookie["expires"] > time.time() + 60 * DAY
    bo.context.add_cookies([cookie | {"expires": time.time() + DAY}])
    cards = hand(bo)
    bo.page.reload()
    assert hand(bo) == cards
    assert seat_cookie(bo)["expires"] > time.time() + 60 * DAY


@pytest.mark.slow
def test_a_personal_link_brings_the_hand_to_a_new_phone_only_when_asked(phone):
    _, bo = pair(phone)
    cards = hand(bo)
    bo.menu("Your seat", "Your personal link")
    new = following_link(phone, bo)
    assert new.context.cookies() == []
    new.tap("Take my seat")
    assert hand(new) == cards


@pytest.mark.slow
def test_the_host_hands_a_seat_over_and_the_old_phone_is_shut_out(phone):
    host, bo = pair(phone)
    cards = hand(bo)
    host.menu(re.compile("^People"), re.compile(r"\bBo\b"), "Hand this seat to someone")
    bo.sees("This browser had a seat here")
    new = following_link(phone, host)
    new.tap("Take my seat")
    assert hand(new) == cards
    new.sees("Ada hands over the seat of Bo")


@pytest.mark.slow
def test_whoever_gives_their_own_seat_away_is_shown_its_link(phone):
    _, bo = pair(phone)
    cards = hand(bo)
    bo.menu("Your seat", "Give my seat", "Give up my seat")
    bo.sees("Give it to them")
    new = following_link(phone, bo)
    new.tap("Take my seat")
    assert hand(new) == cards
    expect(new.page.locator(".you")).to_contain_text("Bo")


def test_two_tabs_both_update_and_closing_one_leaves_the_seat_present(phone):
    host, bo = pair(phone)
    second = bo.context.new_page()
    second.goto(bo.page.url)
    second.locator("#table[data-connected]").wait_for()
    host.say("A knock at the door.")
    bo.sees("A knock at the door.")
    expect(second.locator("#entries")).to_contain_text("A knock at the door.")
    bo.page.close()
    host.say("Anyone there?")
    expect(second.locator("#entries")).to_contain_text("Anyone there?")
    expect(chip(host, "Bo")).not_to_contain_text("away")
    second.close()
    expect(chip(host, "Bo")).to_contain_text("away")


@pytest.mark.slow
def test_when_the_host_and_narrator_vanishes_the_others_go_on(phone):
    host, bo = pair(phone)
    cy = phone().join(host.code, "Cy")
    host.context.close()
    for voter in (bo, cy):
        voter.menu(re.compile("^People"), "Vote for Bo")
    cy.sees("Bo is now the host")
    bo.menu("Ada", "Remove from the table")
    cy.tap("Be the GM")
    bo.sees("Cy joins as the GM")


@pytest.mark.slow
def test_a_locked_table_sends_watchers_away_and_a_deleted_one_everybody(phone):
    host, bo = pair(phone)
    watcher = phone()
    watcher.page.goto(f"/t/{host.code}?watch")
    watcher.connected()
    host.menu("This table", "Lock the table")
    watcher.sees("This table is locked")
    host.menu("Delete the table", "Delete it for everyone")
    bo.sees("There is no table with that code")


def test_a_device_that_is_passed_round_shows_a_hand_only_to_whoever_asks(phone):
    device = phone().open_table("STACK", "Ada")
    for fold, name in (("Only one device", "Bo"), ("Someone else is here", "Cy")):
        device.connected().tap(fold)
        device.page.get_by_label("Someone who shares").filter(visible=True).fill(name)
        device.tap(re.compile("^Add$"))
        device.sees(f"I am {name}")
    device.check_for_everyone()
    device.tap("I am Bo")
    cards = hand(device)
    device.connected().say("Mine, all mine.")
    device.page.reload()
    device.tap("I am Bo")
    device.tap("pass the device")
    device.sees("Who has the device?")
    assert not any(card in device.page.content() for card in cards)
    device.page.go_back()
    assert not any(card in device.page.content() for card in cards)


def test_the_shared_screen_shows_the_code_and_no_secret_even_in_a_players_browser(phone):
    host, bo = pair(phone)
    cards = hand(bo)
    bo.page.set_viewport_size({"width": 1920, "height": 1080})
    bo.page.goto(f"/t/{host.code}/screen")
    host.say("The train is late.")
    bo.sees("The train is late.")
    expect(bo.page.locator(".code")).to_be_in_viewport()
    assert not any(card in bo.page.content() for card in cards)


def test_a_bot_stands_in_until_the_owner_takes_the_seat_back(phone):
    host, bo = pair(phone)
    host.menu(re.compile("^People"), re.compile(r"\bBo\b"), "Let a bot stand in")
    expect(chip(host, "Bo")).to_contain_text("bot")
    host.sees("lays down")
    bo.tap("Take my seat back")
    expect(chip(host, "Bo")).not_to_contain_text("bot")


def test_something_new_starts_another_game_with_the_roles_rotated(phone):
    host, bo = pair(phone)
    host.menu("End the game", "End it here")
    host.tap("Something new", "#hand")
    host.tap("Adventure", "#something-new")
    host.sees("Bo joins as the MC")
    host.sees("Ada joins as the Adventurer")
    expect(host.page).to_have_title(re.compile("^Your move"))
    expect(bo.page).not_to_have_title(re.compile("^Your move"))
