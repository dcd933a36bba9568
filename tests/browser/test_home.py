"""From the home page to a table, and the pages round it."""

import re

import pytest
from playwright.sync_api import expect

from facedown.games import GAMES


def test_a_name_and_two_taps_open_a_table_that_can_be_shared(phone):
    host = phone().open_table("Destiny Cards", "Ada")
    assert host.taps == 2
    welcome = host.page.locator(".welcome")
    expect(welcome.get_by_role("img", name="QR code")).to_be_in_viewport(ratio=1)
    expect(welcome.locator(".code")).to_have_text(host.code)
    expect(welcome.locator(".link")).to_contain_text(f"{host.page.url}?k=")
    expect(host.page.locator(".stage")).to_be_hidden()  # rather than squeezed to a sliver
    host.tap("Friends scan this to join")
    expect(host.page.locator(".stage h2")).to_be_in_viewport(ratio=1)


def test_the_link_can_be_copied_over_plain_http(phone):
    host = phone().open_table("STACK", "Ada")
    assert not host.page.evaluate("isSecureContext")
    host.tap("Copy the link")
    box = host.page.get_by_label("Add to the story")
    box.press("ControlOrMeta+v")
    expect(box).to_have_value(re.compile(rf"^{re.escape(host.page.url)}\?k=\w+$"))


def test_a_friend_gets_the_role_that_fits(phone):
    code = phone().open_table("Adventure", "Ada").code
    phone().join(code, "Bo").sees("Bo joins as the Adventurer")
    phone().join(code, "Cy").sees("Cy joins as a Force")


def test_house_rules_are_folded_away_and_reach_the_rules_page(phone):
    host = phone()
    host.page.goto("/")
    decks = host.page.locator("[name='stack.decks']")
    expect(decks).to_be_hidden()
    host.tap("House rules")
    decks.fill("5")
    host.page.get_by_label("Your name").fill("Ada")
    host.tap("Open the table")
    host.tap("Menu")
    host.page.goto(host.control("Rules", "#menu").get_attribute("href"))
    expect(host.page.locator("li", has_text="this table").first).to_contain_text(": 5.")


def test_a_refused_form_says_why_and_keeps_what_was_typed(phone):
    host = phone()
    host.page.goto("/")
    host.tap("Adventure", ".games")
    host.tap("House rules")
    host.page.get_by_label("Your name").fill("Ada")
    host.page.locator("[name='adventure.pack']").fill("12")
    host.page.locator("[name='adventure.legs']").fill("20")
    host.tap("Open the table")
    expect(host.page.get_by_role("alert")).to_contain_text("6 legs at most")
    expect(host.page.get_by_label("Your name")).to_have_value("Ada")
    expect(host.page.locator("[name='adventure.legs']")).to_have_value("20")


def test_a_code_works_however_it_is_typed_or_pasted(phone):
    host, friend = phone().open_table("STACK", "Ada"), phone()
    code = host.code
    for typed in (
        code.lower(),
        f" {code.replace('-', ' ')} ",
        code.replace("-", ""),
        host.page.url,
    ):
        friend.page.goto("/")
        friend.page.get_by_label("Table code or link").fill(typed)
        friend.tap("Find it")
        friend.sees("Ada invites you")


@pytest.mark.slow
def test_the_home_page_lists_the_tables_at_which_this_browser_sits(phone):
    code = phone().open_table("STACK", "Ada").code
    bo = phone().open_table("Adventure", "Bo").join(code, "Bo")
    bo.page.goto("/")
    tickets = bo.page.locator(".ticket")
    expect(tickets).to_have_count(2)
    expect(tickets.filter(has_text="STACK")).to_contain_text("your move")
    bo.check_for_everyone()
    bo.tap(tickets.filter(has_text="STACK"))
    bo.connected().menu("Your seat", "Leave for good", "Leave the table")
    bo.sees("This browser had a seat here")
    bo.page.goto("/")
    expect(tickets).to_have_count(1)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_the_rules_and_odds_are_for_everyone(phone, game):
    reader = phone()
    for path in (f"/rules/{game}/print", f"/odds/{game}"):
        reader.page.goto(path)
        reader.check_for_everyone()
    reader.page.goto(f"/rules/{game}")
    assert len(reader.page.locator(".prose").inner_text().split()) < 650


@pytest.mark.slow
def test_the_pages_round_a_table_are_for_everyone(phone):
    host, guest = phone().open_table("STACK", "Ada"), phone()
    host.say("Once upon a time.")
    table = f"/t/{host.code}"
    for path in (table, f"{table}/claim", f"{table}?watch", f"{table}/screen", "/t/nowhere"):
        guest.page.goto(path)
        guest.check_for_everyone()
    for fold in ("Your seat", "Add a player"):
        host.menu(fold)
        host.check_for_everyone()
        host.page.keyboard.press("Escape")
    for path in (f"{table}/link", f"{table}/story", f"{table}/lines/1"):
        host.page.goto(path)
        host.check_for_everyone()


@pytest.mark.slow
def test_a_cold_load_of_any_page_is_at_most_60_kb_and_all_ours(phone):
    host = phone().play_alone("STACK")
    table, site = f"/t/{host.code}", host.page.url.partition("/t/")[0]
    for path in ("/", table, f"{table}/screen", "/rules/destiny/print", "/odds/destiny"):
        cold = phone(storage_state=host.context.storage_state())
        cold.page.goto(path)
        loaded = cold.page.evaluate(
            """() => ["navigation", "resource"]
                .flatMap((type) => performance.getEntriesByType(type))
                .map(({ name, transferSize }) => [name, transferSize])"""
        )
        assert all(address.startswith(site) for address, _ in loaded)
        assert 3_000 < sum(size for _, size in loaded) <= 60_000, path
