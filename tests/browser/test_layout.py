"""What holds for a table's page in every game, role and phase, on phones of several sizes."""

import random
from itertools import cycle, islice

import pytest

from facedown.games import GAMES
from tests.browser.seated import sit
from tests.support.api import Table
from tests.support.browser import ONE_QUICKLY

PHONE, SHORT, NARROW, KEYBOARD_UP = (390, 844), (390, 720), (320, 568), (390, 400)
TWINS = ("Bartholomew Featherstone the Elder", "Bartholomew Featherstone the Younger")
MOVES = 12

_FAULTS = """() => {
  const all = (selector) => [...document.querySelectorAll(selector)]
    .filter((part) => part.checkVisibility() && !part.closest(".unseen"));
  const box = (part) => part.getBoundingClientRect();
  const faults = [];
  const note = (fault, parts) => faults.push(...parts.map((part) => `${fault}: ${part.innerText}`));
  const onTop = (part) => [4, box(part).height - 4].every((down) => part.contains(
    document.elementFromPoint(box(part).left + box(part).width / 2, box(part).top + down)));
  const cut = (part) => {
    for (let within = part; !within.matches(".cast, main"); within = within.parentElement) {
      const clips = getComputedStyle(within).overflowX === "hidden";
      if (clips && within.scrollWidth > within.clientWidth + 1) return true;
    }
  };

  note("small", all("body *").filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12
    && [...part.childNodes].some((node) => node.data?.trim())));
  note("cut", all("main bdi").filter(cut));
  note("squeezed", all(".top h1, .top button").filter((part) =>
    box(part).width < 43.5 || box(part).right > innerWidth || box(part).height > 48));
  if (document.documentElement.scrollWidth > innerWidth) faults.push("too wide");

  const story = box(document.getElementById("scroll"));
  const seen = document.querySelector(".screen") ? story.height
    : Math.min(story.bottom, innerHeight) - Math.max(story.top, 0);
  if (innerHeight >= 844 && seen < innerHeight / 3) faults.push(`the story has ${seen} px`);

  const keyboardUp = innerHeight < 500;
  if (keyboardUp) document.getElementById("say")?.scrollIntoView({ block: "end" });
  note("covered", all("#say > *").filter((part) => !onTop(part)));
  scrollTo(0, 0);
  note("off the screen", all("#hand").filter((hand) =>
    !keyboardUp && box(hand).bottom > innerHeight + 1));
  const due = innerHeight >= 844 && document.querySelector("[data-due]:not(#hand:has([open]) *)");
  note("out of reach", due ? all("#hand :is(button, summary)").slice(0, 1).filter((part) =>
    box(part).bottom > innerHeight) : []);
  return faults;
}"""

_WITH_EACH_FOLD = f"""() => {{
  const faults = {_FAULTS};
  const found = faults();
  for (const fold of document.querySelectorAll("#hand details:not([open])")) {{
    fold.open = true;
    found.push(...faults());
    fold.open = false;
  }}
  return [...new Set(found)];
}}"""


def phases(table, chance):
    """Plays at random, and names each moment, with who has something new before them."""
    met = set()
    for number in range(MOVES):
        for person in table.people:
            kinds = frozenset(offer["move"]["type"] for offer in person.game_offers())
            if kinds not in met:
                met.add(kinds)
                yield f"move {number}", person
        table.play(chance)
    table.host.move("undo")
    yield "undone", table.host
    table.host.move("pause")
    yield "paused", table.host
    table.host.move("resume")
    table.host.move("end")
    for person in table.people[:2]:
        yield "credits", person


@pytest.mark.parametrize("game", ONE_QUICKLY)
def test_the_story_keeps_its_share_and_nothing_is_covered_cut_or_tiny(phone, server, game):
    table = Table(server, game, *TWINS)
    phones = {person: sit(phone(), person) for person in table.people}
    onlooker, faults = phone().page, {}
    smaller = cycle([NARROW, SHORT, KEYBOARD_UP])

    def look(page, *moment, sizes=()):
        for width, height in (*sizes, PHONE):
            page.set_viewport_size({"width": width, "height": height})
            for fault in page.evaluate(_WITH_EACH_FOLD):
                faults.setdefault(fault, (*moment, width, height))

    for phase, person in phases(table, random.Random(3)):
        phones[person].reach(table.version)
        sizes = islice(smaller, 1 if phase.startswith("move") else 3)
        look(phones[person].page, phase, person.name, sizes=sizes)
        if phase == "undone":
            for path in ("?watch", "/screen"):
                onlooker.goto(f"/t/{table.code}{path}")
                look(onlooker, path, sizes=[NARROW])
    assert not faults, faults

    chips = phones[table.host].page.locator(".chip")
    assert chips.locator("bdi").all_inner_texts()[:3] == ["Ann", *TWINS]
    assert phones[table.host].page.locator(".chip.due").count() == 0
    for doing in ("acting", "resisting", "helping", "picking", "choosing", "speaking", "next"):
        assert doing not in " ".join(chips.all_inner_texts())


def test_no_other_page_has_tiny_text(phone):
    page = phone(viewport={"width": 320, "height": 568}).page
    odds = [f"/odds/{id}" for id, game in GAMES.items() if game.odds]
    for path in ("/", *odds, *(f"/rules/{id}" for id in GAMES)):
        assert page.goto(path).ok
        smallest = page.evaluate("""Math.min(...[...document.querySelectorAll("body *")]
          .filter((part) => [...part.childNodes].some((node) => node.data?.trim()))
          .map((part) => parseFloat(getComputedStyle(part).fontSize)))""")
        assert smallest >= 12, path
