"""No tap does what was not meant: a control that is new, moved or changed waits a moment."""

import random
import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.seated import sit, take
from tests.support.api import Inside, Table
from tests.support.browser import ONE_QUICKLY
from tests.support.party import call

_COUNT_TAPS = """
  window.heeded = 0;
  document.addEventListener("click", ({ target }) => {
    if (target.closest("a, button, summary, .pick")) window.heeded++;
  });"""


class Rigged:
    """Deals cards of one rank, while the pile has any."""

    rank = "5"

    def pick(self, pile):
        return next((card for card in pile if card.rank == self.rank), pile[0])


@pytest.fixture(scope="module")
def rigged(tmp_path_factory):
    dealer = Rigged()
    with Inside(tmp_path_factory.mktemp("taps"), dealer=dealer) as server:
        server.port, server.dealer = urlsplit(server.url).port, dealer
        yield server


class Finger:
    """Taps without looking, on a phone whose clock moves only when it is told to."""

    def __init__(self, phone, server):
        size = {"width": 390, "height": 844}
        self.phone = phone(server, settling=True, viewport=size, has_touch=True)
        self.page = self.phone.page
        self.page.add_init_script(_COUNT_TAPS)
        self.page.clock.install(time="2026-01-01T20:00Z")
        self.page.clock.pause_at("2026-01-01T21:00Z")

    def sit(self, person):
        self.table = person.table
        sit(self.phone, person).connected()
        return self

    def rest(self):
        self.phone.reach(self.table.version)
        self.page.clock.run_for(600)

    def over(self, control):
        if isinstance(control, str | re.Pattern):
            control = self.phone.control(control)
        control.evaluate("(control) => control.scrollIntoView({ block: 'nearest' })")
        box = control.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def heeds(self, act, *arguments):
        before = self.page.evaluate("heeded")
        act(*arguments)
        expect(self.page.locator("[aria-busy]")).to_have_count(0)
        return self.page.evaluate("heeded") > before

    def tap(self, control):
        return self.heeds(self.page.touchscreen.tap, *self.over(control))

    def taps_twice(self, first, second):
        """The second tap lands on the worst control, wherever it is. It is ignored."""
        self.rest()
        assert self.tap(first)
        self.ignored(second)

    def ignored(self, control):
        version = self.table.version
        self.phone.reach(version)
        self.page.clock.run_for(200)
        assert not self.tap(control)
        assert self.table.version == version


def stack_table(server, *players):
    """Everyone has a 5 under Strength and a 5 in secret, and the next cards are 8s."""
    server.dealer.rank = "5"
    table = Table(server, "stack", *players)
    for player in table.people[1:]:
        take(player, "place", stat="strength")
    server.dealer.rank = "8"
    return table


def test_a_second_tap_burns_no_stat_and_undoes_no_second_move(phone, rigged):
    table = stack_table(rigged, "Bo", "Cy", "Dee")
    gm, bo, cy, _dee = table.people
    take(gm, "call_resist", players=[bo.seat])
    finger = Finger(phone, rigged).sit(bo)
    finger.taps_twice("Resist with Strength 5", "Take the loss")
    loss = finger.phone.control("Take the loss")
    expect(loss).to_be_disabled()
    expect(loss).to_have_css("filter", "opacity(0.55)")
    finger.rest()
    expect(loss).to_have_css("filter", "none")
    assert finger.tap(loss)

    rigged.dealer.rank = "9"
    take(gm, "call_resist", players=[cy.seat, bo.seat])
    take(cy, "resist", stat="strength")
    rigged.dealer.rank = "2"
    finger.rest()
    finger.taps_twice(
        re.compile(r"^Resist with \w+ \d"), re.compile("(Save|Help) Cy|Take the loss")
    )

    for title in ("One", "Two"):
        take(gm, "set_premise", title=title)
    finger.sit(gm).taps_twice("Undo", "Undo")
    assert gm.view["title"] == "One"


def test_a_button_that_changes_under_a_finger_on_its_way_is_not_tapped(phone, rigged):
    table = stack_table(rigged, "Bo", "Dee", "Eve")
    gm, bo, dee, eve = table.people
    take(gm, "call_resist", players=[dee.seat, eve.seat])
    finger = Finger(phone, rigged).sit(gm)
    finger.rest()
    finger.over("Call off Dee")
    take(dee, "resist", stat="strength")
    finger.ignored("Settle it")

    finger.sit(bo).rest()
    finger.over("Save Dee")
    take(dee, "settle")
    take(eve, "resist", stat="strength")
    finger.ignored("Save Eve")


def test_a_press_that_began_before_the_change_never_counts(phone, rigged):
    table = stack_table(rigged, "Bo")
    gm, finger = table.host, Finger(phone, rigged)
    for title in ("One", "Two"):
        take(gm, "set_premise", title=title)
    finger.sit(gm).rest()
    mouse, keys = finger.page.mouse, finger.page.keyboard
    mouse.move(*finger.over("Undo"))
    mouse.down()
    take(gm, "set_premise", title="Three")
    finger.rest()
    assert not finger.heeds(mouse.up)

    finger.phone.control("Undo").focus()
    assert finger.heeds(keys.press, "Enter")
    assert not finger.heeds(keys.down, "Enter")
    finger.rest()
    assert not finger.heeds(keys.down, "Enter")  # still held, and repeating
    keys.up("Enter")
    assert gm.view["title"] == "Two"
    assert finger.heeds(keys.press, "Enter")


def test_a_second_tap_draws_no_second_card(phone, rigged):
    table = Table(rigged, "adventure", "Cy", "Bo")
    mc, adventurer, _force = table.people
    take(adventurer, "begin")
    finger = Finger(phone, rigged).sit(mc)
    rigged.dealer.pick = lambda pile: next(card for card in pile if card.red == red)
    try:
        red = True
        finger.taps_twice("Draw for the attempt", "Draw for the obstacle")
        red = False
        take(mc, "draw")
        take(mc, "draw")
        finger.taps_twice("Go on without Bo", "Final attempt")
    finally:
        del rigged.dealer.pick


def test_a_second_tap_fixes_no_suit_sets_no_challenge_and_plays_no_card(phone, rigged):
    table = Table(rigged, "destiny", "Bo", options={"starting_bennies": 1})
    storyteller, bo = table.people
    finger = Finger(phone, rigged).sit(bo)
    picks = finger.page.locator("#hand .pick")
    finger.taps_twice(picks.first, "weak suit")
    finger.rest()
    assert finger.tap("weak suit")
    finger.sit(storyteller).taps_twice(picks.first, "Hard")
    finger.rest()
    assert finger.tap("Hard")
    finger.sit(bo).taps_twice(picks.first, "Play the")


def test_what_a_tap_opens_loads_or_uncovers_waits_too(phone, rigged):
    table = stack_table(rigged, "Bo")
    table.host.say("Once upon a time.")
    finger = Finger(phone, rigged).sit(table.host)
    finger.ignored("Pause")
    finger.ignored(finger.page.locator(".edit"))
    finger.taps_twice("Menu", "End the game")
    finger.taps_twice("End the game", "End it here")
    finger.taps_twice("Close", "Pause")

    finger.rest()
    table.people[1].say("Nothing moves for this.")
    finger.phone.reach(table.version)
    assert finger.tap("Pause")


def test_with_no_script_a_page_that_has_just_loaded_ignores_taps(phone, server):
    table, ann = Table(server), phone(settling=True, java_script_enabled=False)

    def lengthen(route):
        styles = call("GET", server.url + urlsplit(route.request.url).path).text
        route.fulfill(body=styles + ":root { --settling: 600s }", content_type="text/css")

    ann.page.route("**/*.css", lengthen)
    box = sit(ann, table.host).control("Menu").bounding_box()
    ann.page.mouse.click(box["x"] + 20, box["y"] + 20)
    expect(ann.page.locator("#menu")).to_be_hidden()


def test_a_form_that_leads_to_another_page_is_sent_once_on_a_slow_line(phone):
    host = phone()
    host.page.goto("/")
    host.page.get_by_label("Your name").fill("Ada")
    assert host.control("Open the table").evaluate("""(button) => {
        const sent = [];
        addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        button.click();
        button.click();
        return sent;
    }""") == [True, False]


_CONTROLS = """() => [...document.querySelectorAll("a, button, summary, .pick:has(input)")]
  .filter((control) => !control.matches("[popovertarget]"))
  .map((control) => {
    const { x, y, width, height } = control.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    const { value, form } = control.control ?? control;
    const about = form?.querySelector("[type=hidden][name=move]")?.value;
    const hit = document.elementFromPoint(...at);
    return {
      what: [control.textContent, control.href, value, about].join().replace(/\\s+/g, " "),
      box: [x, y, width, height],
      at,
      waits: control.hasAttribute("data-settling"),
      shown: control.checkVisibility() && (control.contains(hit) || hit === control.parentElement),
    };
  })
  .filter(({ shown }) => shown)"""


def _holds(box, point):
    return all(box[axis] <= point[axis] <= box[axis] + box[axis + 2] for axis in (0, 1))


@pytest.mark.parametrize("game", ONE_QUICKLY)
def test_in_any_game_what_changed_ignores_a_tap_and_what_did_not_is_ready(phone, server, game):
    chance, table = random.Random(game), Table(server, game, "Bo", "Cy")
    finger, changed, kept = Finger(phone, server), 0, 0
    for person in table.people[:2]:
        finger.sit(person)
        for _ in range(6):
            finger.rest()
            before = finger.page.evaluate(_CONTROLS)
            assert not any(control["waits"] for control in before)
            finger.phone.reach(table.play(chance)["version"])
            new = []
            for now in finger.page.evaluate(_CONTROLS):
                alike = [was["box"] for was in before if was["what"] == now["what"]]
                if now["box"] in alike:
                    kept += 1
                    assert not now["waits"], now
                elif not any(_holds(box, now["at"]) for box in alike):
                    new.append(now)
                    assert now["waits"], now
            if new:
                changed += 1
                assert not finger.heeds(finger.page.touchscreen.tap, *chance.choice(new)["at"])
    assert changed > 3
    assert kept > 3


def test_a_choice_that_has_settled_stays_ready_through_later_changes(phone, server):
    table = Table(server, "destiny", "Bo")
    take(table.people[1], "create", strong="mental", weak="social")
    finger = Finger(phone, server).sit(table.host)
    settling = finger.page.locator(".dc-whom [data-settling]")
    expect(settling).to_have_count(1)
    table.people[1].say("While it settles.")
    finger.rest()
    expect(settling).to_have_count(0)
    table.people[1].say("Afterwards.")
    finger.phone.reach(table.version)
    assert settling.count() == 0
