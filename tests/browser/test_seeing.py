"""Following a game by ear, without colour, and without motion."""

import re

import pytest
from playwright.sync_api import expect

# A new control is dimmed for a moment, which moves nothing.
WATCH_MOTION = """addEventListener("animationstart", ({ animationName }) => {
  if (animationName !== "settling") moved = 1;
})"""
COUNT_MOTION = "document.getAnimations().length + (window.moved ?? 0)"


def test_a_screen_reader_hears_each_card_as_one_name(phone):
    bo = phone().join(phone().open_table("STACK", "Ada").code, "Bo")
    heard = bo.page.locator("#hand").aria_snapshot()
    cards = bo.page.locator("#hand .card:has(.suit)").filter(visible=True).all()
    assert cards
    for card in cards:
        name = card.get_attribute("aria-label")
        assert re.fullmatch(r"(\d+|ace|jack|queen|king) of (clubs|diamonds|hearts|spades)", name)
        assert card.get_attribute("role") == "img"
        assert name in heard


def test_a_screen_reader_hears_each_event_once(phone):
    host = phone().open_table("Adventure", "Ada")
    bo = phone().join(host.code, "Bo")
    host.sees("Bo joins")
    host.page.evaluate("""() => {
        window.heard = [];
        for (const live of document.querySelectorAll("[role=log], [role=status], [aria-live]")) {
            new MutationObserver((changes) => {
                const added = changes.flatMap((change) => [...change.addedNodes]);
                heard.push(...added.map((node) => node.textContent));
            }).observe(live, { childList: true, subtree: true });
        }
    }""")
    bo.say("I pack a sandwich.")
    phone().join(host.code, "Cy")
    host.sees("Cy joins")
    heard = host.page.evaluate("heard")
    assert [sum(event in line for line in heard) for event in ("sandwich", "Cy joins")] == [1, 1]


def test_in_forced_colours_a_selection_shows_by_its_outline_and_a_suit_by_its_shape(phone):
    bo = phone(forced_colors="active").join(phone().open_table("STACK", "Ada").code, "Bo")
    bo.page.locator("#hand input[type=radio]").last.check()
    bo.page.evaluate("document.activeElement.blur()")
    outline = "pick => getComputedStyle(pick).outlineStyle"
    assert bo.page.locator("#hand .pick:has(:checked)").last.evaluate(outline) == "solid"
    assert bo.page.locator("#hand .pick:not(:has(:checked))").first.evaluate(outline) == "none"
    for card in bo.page.locator("#hand .card:has(.suit)").all():
        suit = card.get_attribute("aria-label").split()[-1]
        expect(card.locator("use")).to_have_attribute("href", f"#{suit[0].upper()}")


@pytest.mark.slow
def test_cards_move_only_for_those_who_want_motion(phone):
    code, moved = phone().open_table("STACK", "Ada").code, {}
    for wish in ("no-preference", "reduce"):
        player = phone(reduced_motion=wish)
        player.page.add_init_script(WATCH_MOTION)
        moved[wish] = player.join(code, wish).page.evaluate(COUNT_MOTION) > 0
    assert moved == {"no-preference": True, "reduce": False}
