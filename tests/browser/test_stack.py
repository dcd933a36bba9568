import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from facedown.packs import built_in
from tests.browser.stack_play import STATS, Party


@contextmanager
def at_most(taps, phone):
    before = phone.taps
    yield
    assert phone.taps - before <= taps


def open_with_one_deck(phone):
    """So that a card's name is that card's alone."""
    phone.page.goto("/")
    phone.page.get_by_label("Your name").fill("Gwen")
    phone.tap("House rules")
    phone.page.get_by_label("Decks").fill("1")
    phone.tap("Open the table")
    return phone.connected()


def check_secrets(party):
    pages = {phone: phone.page.content() for phone in party.phones}
    for name, holder in party.players.items():
        hidden = party.cards(name, ":is(.stack-place, .stack-secret)")
        assert hidden
        for card in hidden:
            assert [phone for phone, html in pages.items() if f'"{card}"' in html] == [holder]


def face_down(party, name):
    cards = party.cards(name, "#my-stats")
    return [stat for stat, card in zip(STATS, cards, strict=True) if card == "face down"]


def tap_a_sum(party, phone, control):
    """Tap a button that shows a sum, and see the contest come out as it said."""
    promise = phone.control(control, "#hand").inner_text()
    sum_ = re.search(r"(\d+) \+ (\d+) = (\d+) (beats|only ties|still loses to) (\d+)", promise)
    base, added, total, verdict, against = sum_.groups()
    assert int(base) + int(added) == int(total)
    party.tap(phone, control)
    score = f"{'wins' if verdict == 'beats' else 'loses'}, {total} to {against}"
    party.gm.sees("on the tiebreak" if verdict == "only ties" else score, ".stage h2")


@pytest.mark.slow
def test_five_phones_play_every_kind_of_move_by_taps(phone):
    party = Party(phone, "Ann", "Bo", "Cy", "Di", gm=open_with_one_deck(phone()))
    gm, ann, bo, cy, di = party.phones
    assert (ann.taps, len(party.cards("Ann", ".stack-place"))) == (1, 2)
    party.tap(di)
    check_secrets(party)
    ann.check_for_everyone()
    party.place()
    check_secrets(party)

    party.tap(gm, "Opening", "Begin this story")
    party.tap(ann, "Character", "Be this character")
    bo.sees("Ann’s character:", "#entries")
    assert [each.page.locator(".idea").count() for each in (gm, ann)] == [0, 0]
    party.tap(gm, "Title, turn order", "Draw for initiative")
    bo.sees(
        re.compile("Turn order(, after a tie)?: (Heroes, then Foes|Foes, then Heroes)"), ".stage"
    )

    party.tap(ann, "Try something", "Tell the GM")
    party.tap(gm, "No contest needed")
    party.tap(ann, "Try something", "Charm", "Tell the GM")
    with at_most(1, gm):
        party.tap(gm, "Call Charm for Ann")
    ann.sees("No stat is at risk", "#hand")
    expect(ann.page).to_have_title(re.compile("^Your move"))
    party.tap(ann, "Back out")

    with at_most(3, gm):
        party.call_action("Ann", "Charm", against="Bo")
    bo.check_for_everyone()
    with at_most(1, bo):
        party.tap(bo, "Resist with Keenness")
    check_secrets(party)
    with at_most(1, ann):
        party.tap(ann, "Act with Charm")
    party.tap(gm, f"Settle it: {party.behind()} loses")

    with at_most(3, gm):
        party.call_resist("Cy")
    party.tap(gm, "Call off Cy’s contest")
    party.fall_behind_in_a_resistance("Cy")
    di.tap("Other help")
    di.check_for_everyone()
    tap_a_sum(party, di, "Cy with Strength")
    assert (face_down(party, "Cy"), face_down(party, "Di")) == ([], ["Strength"])

    party.fall_behind_in_an_action("Cy")
    party.tap(di, "Offer Cy your", "Take back my offer")
    expect(cy.page.locator("#hand")).not_to_contain_text("Accept")
    party.tap(di, "Other help", "Offer Cy your Charm")
    cy.check_for_everyone()
    tap_a_sum(party, cy, "Accept Di’s Charm")
    assert len(face_down(party, "Cy")) == 1

    for _ in range(3):
        party.fall_behind_in_an_action("Ann")
        if len(face_down(party, "Di")) == 4:
            di.sees("your last stat, so you are out", "#hand")
        party.tap(di, "Offer Ann your")
        party.tap(ann, "Accept Di’s")
    di.sees("You are out", "#hand")
    gm.tap(re.compile("^Bo$"), "#hand")
    gm.check_for_everyone()
    party.tap(gm, "Deal Di in again")
    party.tap(di, "Agility")

    gm.menu("End the game", "End in triumph")
    for each in party.phones:
        each.sees("Di gave their Strength for Cy.", ".credits")
    cy.check_for_everyone()


def press(phone, text, key="Enter"):
    """Tab to the control with this text, and press it."""
    focused = "() => (document.activeElement.closest('label, button, summary') ?? {}).textContent"
    for _ in range(150):
        phone.page.keyboard.press("Tab")
        if re.search(text, phone.page.evaluate(focused) or ""):
            phone.page.keyboard.press(key)
            expect(phone.page.locator("[aria-busy]")).to_have_count(0)
            return
    raise AssertionError(f"The keyboard never reaches {text}.")


def test_a_game_can_be_finished_by_keyboard_alone(phone):
    party = Party(phone, "Ann")
    gm, ann = party.phones
    press(ann, "Worth|Only 1", "ArrowRight")
    chosen = party.cards("Ann", ".stack-place:has(:checked)")
    press(ann, "Charm")
    assert party.cards("Ann", "#my-stats")[3:4] == chosen
    gm.catch_up_with(ann)
    press(gm, "^Ann$")
    press(gm, "Agility")
    ann.catch_up_with(gm)
    press(ann, "Act with Agility")
    gm.catch_up_with(ann)
    press(gm, "Danger strikes")
    press(gm, "^Ann$", "Space")
    press(gm, "must resist")
    ann.catch_up_with(gm)
    press(ann, "Resist with Keenness")
    for control in ("Menu", "End the game", "End it here"):
        press(gm, control)
    ann.sees("Revealed as", ".credits")


@pytest.mark.slow
def test_a_solo_game_is_played_to_its_credits(phone):
    me = phone().play_alone("STACK")
    me.sees("Hint: Lay one card", "#entries")
    # Only what the game waits for: any other button may be gone by the time that it is tapped.
    answers = ", ".join(f"[value^='type={type}&']" for type in ("act", "resist", "settle"))
    due = me.page.locator(f"#hand button:is([name=stat], {answers}), .ways button")
    credits = me.page.locator(".credits")
    for _ in range(200):
        due.or_(credits).first.wait_for()
        if credits.count():
            break
        due.evaluate_all("(buttons) => buttons[0]?.click()")
        expect(me.page.locator("[aria-busy]")).to_have_count(0)
    me.sees("Revealed as", ".credits")
    shapes = [shape for pack in built_in().values() for shape in pack.shapes]
    story = me.page.locator("#entries").inner_text()
    assert any(shape.into_finale in story for shape in shapes if shape.into_finale)


@pytest.mark.slow
def test_the_gm_can_use_edit_or_skip_an_idea(phone):
    party = Party(phone, "Ann")
    gm, ann = party.phones
    party.place()
    situation = gm.page.locator(".idea textarea")
    party.tap(gm, "Obstacle")
    skipped = situation.input_value()
    party.call_action("Ann", "Strength")
    party.tap(ann, "Act with")
    assert situation.input_value() == skipped
    party.tap(gm, "Obstacle")
    assert situation.input_value() != skipped
    gm.check_for_everyone()
    situation.fill("A goat blocks the way.")
    party.tap(gm, re.compile("^Call"))
    ann.sees("A goat blocks the way.", ".stage")
    party.tap(ann, re.compile("(Act|Resist) with"))
    follows = situation.input_value()
    gm.sees("It works" if "wins" in gm.page.inner_text(".stage h2") else "It fails", ".idea")
    party.tap(gm, "Say it")
    ann.sees(follows, "#entries")
    assert skipped not in ann.page.inner_text("#entries")
    expect(gm.page.locator(".idea")).to_have_count(0)
    party.tap(gm, "Twist", "Say it")
    expect(gm.page.locator(".idea")).to_have_count(0)

    party.tap(gm, "Finale", re.compile("^Call"))
    party.tap(ann, re.compile("(Act|Resist) with"))
    ending = situation.input_value()
    party.tap(gm, "Tell the ending")
    ann.sees(ending, "#entries")
    expect(gm.page.locator(".idea button:visible")).to_have_text(["End in triumph", "End it here"])
    party.tap(gm, "End in triumph", "Yes, end it")
    ann.sees("They did it", ".stage")


@pytest.mark.slow
def test_a_detail_that_is_emptied_goes_and_too_few_sides_are_explained(phone):
    party = Party(phone, "Ann")
    gm, ann = party.phones
    party.place()
    party.tap(ann, "Character", "Be this character", "About me")
    ann.page.get_by_label("Character’s name").fill("")
    party.tap(ann, "Save my character")
    expect(gm.page.locator(".stack-sheet h3")).to_have_text("Ann")
    expect(gm.page.locator(".stack-sheet > small")).to_contain_text("·")
    party.tap(gm, "Opening", "Begin this story", "Title, turn order")
    gm.page.get_by_label("Objective").fill("")
    party.tap(gm, "Set the story")
    ann.sees("Who are you?", ".stage")
    if not gm.page.get_by_label("Side 2").is_visible():
        gm.tap("Title, turn order")
    gm.page.get_by_label("Side 2").fill("")
    gm.tap("Draw for initiative")
    gm.sees("Name at least two sides", "#problem")


@pytest.mark.slow
def test_a_stat_burns_as_it_is_lost_and_never_again(phone):
    party = Party(phone, "Ann", "Bo")
    _, ann, bo = party.phones
    party.place()
    party.fall_behind_in_a_resistance("Ann")
    ann.page.emulate_media(reduced_motion="no-preference")
    ann.page.evaluate("""() => {
      window.burns = 0;
      addEventListener("transitionrun", (e) => { burns += e.propertyName === "--stack-heat"; });
    }""")
    party.tap(ann, "Take the loss")
    ann.page.wait_for_function("() => burns === 1")
    bo.tap("Pause")
    ann.tap("Go on with the game")
    ann.tap("Bo", ".cast")
    expect(ann.page.locator(".card.back").filter(visible=True)).to_have_count(2)
    assert (
        ann.page.evaluate("""() => [...document.querySelectorAll(".stack-stats > :has(.back)")]
      .flatMap((stat) => stat.getAnimations({ subtree: true })).length""")
        == 0
    )


def test_a_small_phone_keeps_the_say_box_clear_of_the_panel(phone):
    party = Party(phone, "Ann")
    ann = party.players["Ann"]
    ann.page.set_viewport_size({"width": 320, "height": 568})
    party.place()
    party.tap(ann, "Character", "Be this character")

    def check():
        say, panel = (ann.page.locator(part).bounding_box() for part in ("#say", ".mine"))
        assert say["y"] + say["height"] <= panel["y"]

    check()
    party.call_resist("Ann", "The bridge gives way, plank by plank. " * 6)
    check()
    party.tap(ann, "Resist with")
    check()


def test_the_chance_stands_beside_each_choice_once_the_host_wants_it(phone):
    party = Party(phone, "Ann")
    gm, ann = party.phones
    party.place()
    party.call_resist("Ann")
    assert "%" not in ann.page.inner_text("#hand")
    gm.menu("This table", "Show the odds")
    expect(ann.page.locator(".stack-over button", has_text="%")).to_have_count(5)
    ann.sees("Chance:", "#hand")


@pytest.mark.slow
def test_a_new_idea_and_the_next_to_move_are_scrolled_into_sight(phone):
    small = {"viewport": {"width": 320, "height": 568}}
    party = Party(
        phone,
        "Ann",
        "Bartholomew",
        "Clementine",
        "Di",
        gm=phone(**small).open_table("STACK", "Gwen"),
    )
    party.place()
    party.tap(party.gm, "Obstacle")
    expect(party.gm.page.locator(".idea textarea")).to_be_in_viewport(ratio=0.9)
    party.tap(party.gm, "Put it away")
    party.call_resist("Di")
    expect(party.gm.page.locator(".chip.due")).to_be_in_viewport(ratio=0.9)
