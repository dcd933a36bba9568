"""Adventure in real browsers. Each test goes by whatever cards are drawn."""

import re

import pytest
from playwright.sync_api import expect

FORCES = ("Bo", "Cy", "Di")


def open_table(phone, **house_rules):
    mc = phone()
    mc.page.goto("/")
    mc.page.get_by_label("Your name").fill("Mo")
    mc.tap("Adventure", ".games")
    mc.tap("House rules", ".game:has([name=game]:checked)")
    for name, value in house_rules.items():
        mc.page.locator(f'[name="adventure.{name}"]').fill(str(value))
    mc.tap("Open the table")
    return mc.connected()


def question(phone):
    return phone.page.locator(".stage h2").inner_text()


def is_over(phone):
    return phone.page.locator(".stage.ended").count() > 0


def drew_red(phone):
    return phone.page.locator(".stage .turned.red").count() > 0


def draw(mc, label, red, black):
    """One tap turns a card, and the story tells what the button promised. True if it is red."""
    button = mc.control(label, "#hand")
    expect(button).to_contain_text(re.compile(f"Red: {red[0]}. Black: {black[0]}."))
    taps, version = mc.taps, mc.version
    mc.tap(button)
    assert (mc.taps, mc.version) == (taps + 1, version + 1)
    told = mc.page.locator("#entries > *").last
    expect(told).to_contain_text(red[1] if drew_red(mc) else black[1])
    return drew_red(mc)


WORKS, FAILS = ("it works", "attempt works"), ("it fails", "attempt fails")
HAPPENS, FIZZLES = ("it happens", "obstacle happens"), ("it fizzles", "obstacle fizzles")
GOLD = "#hand button:not(.quiet, .tool):visible"


@pytest.mark.slow
def test_five_phones_play_from_the_home_page_to_the_credits_by_taps_alone(phone):
    mc = phone().open_table("Adventure", "Mo")
    ann = phone().join(mc.code, "Ann")
    forces = {name: phone().join(mc.code, name) for name in FORCES}
    assert (mc.taps, ann.taps) == (2, 1)
    ann.sees("Mo is the MC, or Master of Ceremonies", ".stage")
    ann.check_for_everyone()

    ann.tap("Set out")
    ann.sees("Home to the far side of the world", "h1")
    ann.check_for_everyone()
    ann.tap("Try it")
    mc.sees("Will Ann’s attempt work?", ".stage")
    ann.tap("Put it in writing")
    ann.page.get_by_label("What do you do?").fill("I hail a taxi.")
    ann.tap("Try it")
    mc.sees("I hail a taxi.", "#entries")
    ann.tap("Put it another way")
    ann.page.get_by_label("What do you do?").fill("I hail a tram.")
    ann.tap("Try it")
    mc.sees("I hail a tram.", ".stage")
    expect(mc.page.locator("#entries")).not_to_contain_text("taxi")

    def force_in_turn():
        force = forces[question(mc).split(",")[0]]
        force.catch_up_with(mc)
        return force

    def hand_the_job_round():
        force_in_turn().tap("Pass")
        mc.sees("Bo gives the job to Cy.")
        mc.tap("Ask another Force")
        mc.check_for_everyone()
        mc.tap(re.compile("^Bo$"), "#hand")
        mc.sees("Mo gives the job to Bo.")

    met = set()
    while met != {"obstacle", "failure"}:
        job = "obstacle" if draw(mc, "Draw for the attempt", WORKS, FAILS) else "failure"
        if not met:
            hand_the_job_round()
        force = force_in_turn()
        if job not in met:
            force.check_for_everyone()
        force.tap("Put it in the way" if job == "obstacle" else "That is how it went")
        mc.catch_up_with(force)
        if job == "obstacle":
            draw(mc, "Draw for the obstacle", HAPPENS, FIZZLES)
        met.add(job)

    ann.catch_up_with(mc)
    shown = set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", ann.page.content()))
    ann.sees(f"{52 - len(shown)} of 52 cards left", ".stage")  # so no card is shown early

    version = mc.version
    mc.control("Final attempt").dblclick(delay=100)
    mc.sees("and the game ends.", ":popover-open")
    mc.check_for_everyone()
    mc.tap("Not yet")
    assert mc.version == version
    while not is_over(mc):
        mc.tap("Final attempt")
        mc.tap("Turn the card")
        if not drew_red(mc):
            mc.tap("Go on without")
    for each in (mc, ann, *forces.values()):
        each.sees("Ann reaches the far side of the world", ".stage")
        each.sees("The Forces Against", ".credits")
    ann.check_for_everyone()


@pytest.mark.slow
def test_the_mc_is_never_urged_to_cut_a_speaker_short_and_a_new_question_clears_the_answer(phone):
    mc = open_table(phone)
    ann, bo = (phone().join(mc.code, name) for name in ("Ann", "Bo"))
    ann.tap("Set out")
    mc.sees("0 of about 18 legs", ".stage")
    mc.sees("Red arrives, 17 legs early.", "#hand")
    expect(mc.page.locator(GOLD)).to_have_count(0)
    while draw(mc, "Draw for the attempt", WORKS, FAILS):
        draw(mc, "Draw for the obstacle", HAPPENS, FIZZLES)
    mc.sees("Go on without Bo", "#hand")
    expect(mc.page.locator(GOLD)).to_have_count(0)
    bo.tap("That is how it went")
    ann.sees("The attempt failed", ".stage")
    ann.page.set_viewport_size({"width": 320, "height": 568})
    ann.sees("Try it", "#hand")
    say, panel = (ann.page.locator(part).bounding_box() for part in ("#say", ".mine"))
    assert say["y"] + say["height"] <= panel["y"]
    ann.tap("Try it")
    expect(mc.page.locator(GOLD)).to_contain_text("Draw for the attempt")
    assert "failed" not in mc.page.inner_text(".stage")


def press(phone, label):
    """Tab round to a button, and press Enter."""
    for _ in range(80):
        if phone.control(label, "#hand").evaluate("(button) => button === document.activeElement"):
            phone.page.keyboard.press("Enter")
            expect(phone.page.locator("[aria-busy]")).to_have_count(0)
            return
        phone.page.keyboard.press("Shift+Tab")
    raise AssertionError(f"The keyboard cannot reach “{label}”.")


def test_the_pack_can_be_run_out_by_keyboard_alone_with_the_mc_as_the_only_force(phone):
    mc = open_table(phone, pack=12)
    ann = phone().join(mc.code, "Ann")
    press(ann, "Set out")
    press(ann, "Try it")
    mc.catch_up_with(ann)
    warned = False
    while not is_over(mc):
        warned = warned or "Then the Forces win." in mc.page.inner_text("#hand")
        press(mc, re.compile("That is how it went|for the|the last card|Not there yet"))
        if mc.page.locator(":popover-open").count():
            mc.sees("Whatever its colour, the pack runs out", ":popover-open")
            mc.page.keyboard.press("Tab")
            mc.page.keyboard.press("Tab")
            press(mc, "Turn the card")
    assert warned
    ann.sees("The pack runs out, and the Forces win", ".stage")


@pytest.mark.slow
def test_a_solo_game_reaches_its_credits_and_teaches_on_the_way(phone):
    alone = phone().play_alone("Adventure")
    alone.sees("Name where you really are", "#entries")
    alone.tap("Set out")
    my_move = alone.page.locator("[value*=choose_way], form.adventure-own button").first
    while True:
        my_move.or_(alone.page.locator(".stage.ended")).wait_for()
        if is_over(alone):
            break
        alone.tap(my_move)
    alone.sees("has a plan:", "#entries")
    alone.sees(re.compile(r"who made \d+ attempts"), ".credits")
    alone.sees(re.compile("[Tt]his is the far side|Your time runs out|all the time"), "#entries")


@pytest.mark.slow
def test_an_idea_can_be_skipped_edited_or_used_and_is_private_until_then(phone):
    mc = open_table(phone)
    ann = phone().join(mc.code, "Ann")
    ann.page.get_by_label("Where you are").fill("Leeds")
    ann.page.get_by_label("A real place, far away").fill("Somewh")
    ann.tap("Destination")
    ann.tap("Destination")
    destination = ann.page.get_by_label("A real place, far away").input_value()
    assert destination not in ("", "Somewh")
    ann.tap("Set out")
    mc.sees(f"Leeds to {destination}", "h1")
    expect(ann.page.locator(".idea")).to_have_count(0)

    words = ann.page.locator(".idea textarea")
    ann.tap("Attempt", ".ideas")
    first = words.input_value()
    ann.tap("Attempt", ".ideas")
    assert words.input_value() != first
    ann.check_for_everyone()
    ann.tap("Put it away")
    expect(ann.page.get_by_label("What do you do?")).to_have_value("")

    ann.tap("Attempt", ".ideas")
    idea = words.input_value()
    mc.catch_up_with(ann)
    assert idea not in mc.page.inner_text("body")
    words.fill(f"{idea} Twice.")
    ann.tap("Try it")
    mc.sees(f"{idea} Twice.", "#entries")


def test_the_host_can_show_the_chances_which_follow_the_cards(phone):
    mc = open_table(phone, legs=18)
    ann = phone().join(mc.code, "Ann")
    ann.tap("Set out")
    assert "%" not in ann.page.inner_text(".stage")
    mc.tap("Menu")
    mc.tap(mc.page.locator("#menu details:has([value*=show_odds]) > summary"))
    mc.tap("Show the odds")
    ann.sees("50% red", ".stage")
    ann.sees("50% to arrive in time", ".stage")
    mc.page.keyboard.press("Escape")
    mc.tap("Draw for the attempt")
    ann.sees("49% red" if drew_red(mc) else "51% red", ".stage")


@pytest.mark.slow
def test_long_names_and_a_full_table_fit_a_small_phone(phone):
    mc = open_table(phone, legs=18)
    ann = phone().join(mc.code, "A" * 40)
    bo = phone().join(mc.code, "W" * 40)
    for number in range(10):
        seat = {"name": f"{number}{'M' * 39}", "role": "force"}
        assert mc.page.evaluate(
            """async ([url, seat]) => (await fetch(url, {method: "POST", credentials: "omit",
            headers: {"content-type": "application/json"}, body: JSON.stringify(seat)})).ok""",
            [f"/api/tables/{mc.code}/seats", seat],
        )
    ann.page.get_by_label("A real place, far away").fill("<b>x</b>" * 25)
    ann.tap("Set out")
    mc.tap("Draw for the attempt")
    mc.tap("Ask another Force")
    bo.sees("<b>x</b>", "h1")
    bo.catch_up_with(mc)
    for each in (mc, bo):
        each.check_for_everyone()


SMALLEST_TEXT = """() => Math.min(...[...document.querySelectorAll("main *")]
  .filter((part) => part.checkVisibility() && !part.children.length && part.textContent.trim())
  .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""


@pytest.mark.slow
def test_the_story_keeps_a_third_of_a_phone_in_every_phase_and_no_text_is_tiny(phone):
    mc = open_table(phone)
    ann, bo, _cy = (phone().join(mc.code, name) for name in ("Ann", "Bo", "Cy"))

    def check(*phones):
        for each in phones or (mc, ann, bo):
            each.page.set_viewport_size({"width": 390, "height": 844})
            each.reach(max(mc.version, ann.version, bo.version))
            assert each.page.locator("#scroll").bounding_box()["height"] >= 844 / 3, question(each)
            assert each.page.evaluate(SMALLEST_TEXT) >= 12

    check(ann, bo)  # the host has the invitation until the journey begins
    ann.tap("Set out")
    ann.tap("Attempt", ".ideas")
    check(ann)
    ann.tap("Try it")
    check()
    met = set()
    while len(met) < 2:
        job = "obstacle" if draw(mc, "Draw for the attempt", WORKS, FAILS) else "failure"
        if job not in met:
            check()
        met.add(job)
        mc.tap("Draw for the obstacle" if job == "obstacle" else "Go on without")
    check()


def test_the_rules_print_with_a_tick_for_each_leg(phone):
    reader = phone()
    reader.page.goto("/rules/adventure/print?legs=9")
    reader.sees("Red favours whoever spoke.")
    expect(reader.page.locator(".adventure-ticks span")).to_have_count(9)
    reader.check_for_everyone()
