import re

import pytest
from playwright.sync_api import expect

from tests.browser.destiny_play import (
    CARDS,
    answer,
    bank_luck,
    challenge,
    choose_suits,
    forecasts,
    hand,
    play,
)

SUITS = ["Mental", "Social", "Spiritual", "Physical"]
GAINS = """(gains) => gains.map((gain) =>
  [gain.querySelector(".card").ariaLabel, gain.querySelector(":scope > b").textContent])"""
SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("[class*=dc-] *")]
  .filter((part) => part.checkVisibility() && part.textContent.trim())
  .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""
CLIPPED = "(parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).length"


def open_table(phone, bennies):
    phone.page.goto("/")
    phone.page.get_by_label("Your name").fill("Sam")
    phone.tap("Destiny Cards", ".games")
    phone.tap("House rules")
    phone.page.get_by_label("Starting bennies").fill(str(bennies))
    phone.tap("Open the table")
    return phone.connected()


def two_at_a_table(phone):
    sam = phone().open_table("Destiny Cards", "Sam")
    wren = phone().join(sam.code, "Wren")
    choose_suits(wren, "Physical", "Social")
    return sam, wren


def cards_in_html(phone):
    return set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", phone.page.content()))


def verdict_is(phone, words):
    expect(phone.page.locator(".stage h2")).to_have_text(re.compile(f"^{words}…?$"))


@pytest.mark.slow
def test_five_phones_play_from_the_home_page_to_the_credits_by_taps(phone):
    sam = open_table(phone(), bennies=2)
    players = [phone().join(sam.code, name) for name in ("Wren", "Ansel", "Ines", "Kofi")]
    wren, ansel, ines, kofi = players
    wren.tap("Physical", "#hand")
    wren.check_for_everyone()
    wren.tap("Social weak suit")
    for player, strong in zip(players[1:], SUITS, strict=False):
        choose_suits(player, strong, "Physical")
    assert [player.taps for player in players] == [3] * 4  # to join, and two suits

    sam.sees("another deck", "#entries")
    for each in (sam, *players):
        each.catch_up_with(kofi)
        assert cards_in_html(each) == set(hand(each))

    # Two taps set a challenge, and two answer it as promised.
    sam.taps = 0
    challenge(sam, "Ansel", "Typical mental")
    bank_luck(ansel)
    ansel.taps = 0
    verdict_is(kofi, answer(ansel))
    assert (sam.taps, ansel.taps) == (2, 2)

    # What a competency would do shows before it is used, and comes true.
    challenge(sam, "Wren", "Hard physical")
    real = forecasts(wren)
    wren.tap("Make it easier")
    assert forecasts(wren) == real
    gains = wren.page.locator(".dc-gain").evaluate_all(GAINS)
    wren.sees("It would be typical", "#hand")
    expect(wren.control("Name a competency aloud")).to_have_class("quiet")
    wren.check_for_everyone()
    wren.tap("Name a competency aloud")
    expect(wren.page.locator(".stage h2 s")).to_contain_text("hard")
    foretold = [dict(gains).get(card, was) for card, was in zip(hand(wren), real, strict=True)]
    assert forecasts(wren) == foretold
    verdict_is(sam, answer(wren))

    # A proposal becomes a challenge in one tap, and bennies swap and ease.
    ines.tap("Try something")
    ines.tap("Social", "details[open]")
    sam.sees("Ines wants to try something", ".stage")
    sam.tap(sam.page.locator(".dc-whom .pick").first)
    sam.page.get_by_label("What do they face?").fill("The guard is bored.")
    sam.check_for_everyone()
    sam.tap("Challenge Ines")
    ines.sees("Ines: Social, typical", ".stage")
    ines.sees("The guard is bored.", ".stage")
    ines.tap(ines.page.locator(CARDS).first)
    ines.check_for_everyone()
    ines.tap("Swap it")
    ines.tap("Make it easier")
    ines.tap("Costs a bennie", "details[open]")
    ines.sees("Eased by a bennie", ".stage")
    sam.tap("Withdraw")

    # Easier than easy needs no card; a proposal can be put aside.
    challenge(sam, "Kofi", "Easy spiritual")
    sam.tap("Easier for Kofi")
    sam.sees("It would be a Yes, with no card spent", "#hand")
    sam.tap("Name a competency aloud")
    verdict_is(kofi, "Yes")
    assert len(hand(kofi)) == 8
    kofi.tap("Try something")
    kofi.tap("Let the storyteller pick")
    sam.page.get_by_label("What do they face?").fill("Never sent.")
    sam.tap("No challenge")
    kofi.sees("gets no challenge of its own", "#entries")

    sam.menu("End the game", "End in triumph")
    for each in players:
        each.sees("Destiny fulfilled", ".stage")
    kofi.sees("Kofi won an easy spiritual challenge without a card", ".stage")
    assert "cards" not in kofi.page.locator(".cast").inner_text()
    kofi.check_for_everyone()


@pytest.mark.slow
def test_damage_empties_a_hand_for_good_until_it_is_mended(phone):
    sam, wren = two_at_a_table(phone)
    sam.tap("Damage", "#hand")
    for suit in ["Physical"] * 3 + ["Mental", "Spiritual"] * 2 + ["Social"]:
        sam.tap(re.compile(rf"Hurt\s+{suit}"))
    sam.sees("Physical 3 damage", "#hand")
    sam.tap("Damage", "#hand")
    while hand(wren):
        challenge(sam, "Wren", "Easy mental")
        answer(wren)
    challenge(sam, "Wren", "Easy mental")
    wren.tap("Concede: No")
    sam.sees("No cards, and none to draw", ".stage")
    sam.tap("Damage", "#hand")
    sam.check_for_everyone()
    sam.tap(re.compile(r"Mend\s+Physical"))
    wren.tap("Draw a new hand 1 card")
    [card] = hand(wren)
    assert card.endswith("spades")
    wren.tap(wren.page.locator(".chip").first)
    wren.sees("Physical: 2 damage", "#characters")
    wren.check_for_everyone()


def press(phone, words, key="Enter"):
    """Tab to the control with these words, and press a key on it."""
    phone.sees(words)
    focused = "(document.activeElement.closest('label, button, summary')?.textContent ?? '')"
    for _ in range(60):
        if words in " ".join(phone.page.evaluate(focused).split()):
            phone.page.keyboard.press(key)
            expect(phone.page.locator("[aria-busy]")).to_have_count(0)
            return
        phone.page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard cannot reach {words}.")


def test_a_game_can_be_finished_by_keyboard_alone(phone):
    sam = phone().open_table("Destiny Cards", "Sam")
    wren = phone().join(sam.code, "Wren")
    press(wren, "Mental", "ArrowDown")
    press(wren, "Physical weak suit")
    sam.sees("strong in social matters and weak in physical ones", "#entries")
    press(sam, "strong social", "Space")
    press(sam, "Hard social")
    while "Choose your fate" in wren.page.locator("#hand").inner_text() or len(hand(wren)) == 8:
        press(wren, forecasts(wren)[0], "Space")
        press(wren, "Play the")
    expect(sam.page.locator(".dc-result")).to_be_visible()
    for words in ("Menu", "End the game", "End it here"):
        press(sam, words)
    wren.sees("Starring", ".stage")


def test_a_game_can_be_played_without_javascript(phone):
    sam = phone().open_table("Destiny Cards", "Sam")
    wren = phone(java_script_enabled=False)
    wren.page.goto(f"/t/{sam.code}")
    wren.page.get_by_label("Your name").fill("Wren")
    wren.tap("Join as")
    choose_suits(wren, "Mental", "Social")
    challenge(sam, "Wren", "Easy mental")
    wren.page.reload()
    play(wren, 0)
    sam.sees("Wren plays", "#entries")


@pytest.mark.slow
def test_the_solo_game_runs_to_its_credits(phone):
    me = phone().play_alone("Destiny Cards")
    me.sees("Hint: Pick a strong suit", "#entries")
    choose_suits(me, "Physical", "Social")
    answers = 0
    while True:
        me.page.locator(".ended, .dc-hand i, .ways button").first.wait_for()
        if me.page.locator(".ended").count():
            break
        if (ways := me.page.locator(".ways button")).count():
            me.tap(ways.first)
            continue
        answer(me)
        answers += 1
    assert answers >= 8
    me.sees("Starring", ".stage")


@pytest.mark.slow
def test_ideas_can_be_used_edited_or_skipped(phone):
    sam, wren = two_at_a_table(phone)
    wren.tap("Character", ".ideas")
    wren.page.locator(".idea").get_by_label("Name").fill("<b>Mira</b>")
    wren.tap("Be this character")
    sam.sees("Wren as <b>Mira</b> (", "#entries")

    sam.tap("Opening", ".ideas")
    sam.tap("Tell it")
    wren.sees("Your aim:", "#entries")
    sam.tap("Call the story")
    expect(wren.page.locator("h1")).not_to_have_text("Destiny Cards")

    sam.tap("Beat", ".ideas")
    situation = sam.page.get_by_label("The situation")
    skipped = situation.input_value()
    sam.tap("Beat", ".ideas")
    expect(situation).not_to_have_value(skipped)
    situation.fill("The bridge is out.")
    sam.check_for_everyone()
    sam.tap("Challenge Wren", ".idea")
    wren.sees("The bridge is out.", ".stage")
    sam.sees("If Yes:", ".idea")
    went = "After a Yes" if "Yes" in answer(wren) else "After a No"
    follows = sam.page.get_by_label(went).input_value()
    sam.tap("Tell what follows")
    wren.sees(follows, "#entries")
    for each in (sam, wren):
        expect(each.page.locator(".idea")).to_have_count(0)


@pytest.mark.slow
def test_an_ignored_finale_waits_and_a_played_one_leads_to_the_credits(phone):
    sam, wren = two_at_a_table(phone)
    challenge(sam, "Wren", "Easy mental")
    answer(wren)
    sam.tap("Finale", ".ideas")
    challenge(sam, "Wren", "Easy mental")
    answer(wren)
    sam.tap("Challenge Wren", ".idea")
    answer(wren)
    sam.sees("End in triumph", ".idea")
    sam.tap("Tell what follows")
    sam.tap("Finish", "#hand")
    sam.tap("End in triumph", "#hand")
    wren.sees("Destiny fulfilled", ".stage")


def test_a_small_phone_shows_the_target_the_reason_and_ones_own_result(phone):
    sam, wren = two_at_a_table(phone)
    choose_suits(phone().join(sam.code, "Kofi"), "Mental", "Social")
    wren.page.set_viewport_size({"width": 320, "height": 568})
    challenge(sam, "Wren", "Typical physical", "The gate is locked, and very high. " * 5)
    wren.sees("A Yes needs 8 physical or more", "#hand")
    wren.sees("4, 7, 10 and K add “and”", "#hand")
    say, panel = (wren.page.locator(part).bounding_box() for part in ("#say", ".mine"))
    assert say["y"] + say["height"] <= panel["y"]
    challenge(sam, "Kofi", "Hard mental")
    promised = answer(wren)
    expect(wren.page.locator(".dc-head b")).to_have_text(promised)
    wren.sees("Kofi", ".dc-challenge h2")
    expect(wren.page.locator(".dc-answered > b")).to_have_text(re.compile(f"^{promised}…?$"))
    assert wren.page.evaluate(SMALLEST_TEXT) >= 12
    sam.page.set_viewport_size({"width": 320, "height": 568})
    sam.sees("weak social", ".dc-whom")
    assert sam.page.locator(".dc-whom :is(.pick, small)").evaluate_all(CLIPPED) == 0

    wren.page.goto("/odds/destiny")
    assert wren.page.locator(".chart").evaluate_all(CLIPPED) == 0


def test_half_written_details_outlive_a_challenge_and_emptied_ones_are_cleared(phone):
    sam, wren = two_at_a_table(phone)
    wren.tap("Your character")
    wren.page.get_by_label("competency 2").fill("Burglar")
    challenge(sam, "Wren", "Hard physical")
    wren.sees("Choose your fate", "#hand")
    expect(wren.page.get_by_label("competency 2")).to_be_focused()
    wren.tap("Save", "#hand")
    wren.tap("Make it easier")
    wren.tap("Burglar", "#hand")
    sam.sees("Eased by Burglar", ".stage")

    sam.tap("Title", "#hand")
    sam.page.get_by_label("What is this story called?").fill("Dusk")
    sam.tap("Save", "#hand")
    wren.sees("Dusk", "h1")
    sam.tap("Title", "#hand")
    sam.page.get_by_label("What is this story called?").fill("")
    sam.tap("Save", "#hand")
    wren.sees("Destiny Cards", "h1")
    wren.tap("Your character")
    wren.page.get_by_label("competency 1").fill("")
    wren.page.get_by_label("Name", exact=True).fill("Mira")
    wren.tap("Save", "#hand")
    sam.sees("Wren as Mira comes into sharper focus", "#entries")


@pytest.mark.slow
def test_the_storyteller_picks_any_suit_and_the_story_keeps_a_third_of_the_screen(phone):
    sam, wren = two_at_a_table(phone)

    def story_has_room():
        for each in (sam, wren):
            each.page.set_viewport_size({"width": 390, "height": 844})
            assert each.page.locator("#scroll").bounding_box()["height"] >= 844 / 3

    wren.tap("Try something")
    wren.tap("Let the storyteller pick")
    sam.tap("Pick a suit for Wren")
    sam.page.get_by_label("What do they face?").fill("The gate is locked, and very high. " * 5)
    sam.tap("Hard spiritual", ".dc-grid")
    wren.sees("Spiritual, hard", ".stage")
    story_has_room()
    answer(wren)
    sam.catch_up_with(wren)
    story_has_room()
    wren.tap("Try something")
    wren.tap("Mental", "details[open]")
    sam.sees("Challenge Wren", "#hand")
    story_has_room()
