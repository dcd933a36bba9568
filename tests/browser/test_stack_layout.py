"""STACK's page in each phase and role, with cards that are written down in advance."""

import pytest

from tests.support.api import Inside, Table
from tests.support.script import ScriptedDealer

SIZES = ({"width": 390, "height": 844}, {"width": 320, "height": 568})
OBJECTIVE = "Stop the night train before it reaches the broken bridge at Carrion Gap"
SITUATION = "The coupling groans, and the last carriage begins to slide away into the dark. " * 3

_FAULTS = """() => {
  const shown = [...document.querySelectorAll(".stage *, #hand *")]
    .filter((part) => part.checkVisibility() && !part.closest(".card, .unseen"));
  const worded = shown.filter((part) =>
    [...part.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.data.trim()));
  const box = (part) => part.getBoundingClientRect();
  const names = shown.filter((part) => part.matches(".stack-mine small, .stack-five small"));
  const touching = (a, b) => box(a).left < box(b).right && box(b).left < box(a).right
    && box(a).top < box(b).bottom && box(b).top < box(a).bottom;
  return [
    ...worded.filter((part) => parseFloat(getComputedStyle(part).fontSize) < 12),
    ...worded.filter((part) => box(part).left < 0 || box(part).right > innerWidth),
    ...names.filter((name) => names.some((other) => other !== name && touching(name, other))),
  ].map((part) => part.outerHTML.slice(0, 80));
}"""


def phases(table, dealer):
    """Plays on, and names each state that is worth a look."""
    gm, ann, bo, cy = table.people

    def play(person, type, draws="", **fields):
        dealer.draws = draws.split()
        person.move(type, **fields)

    play(gm, "set_premise", title="The Night Train", objective=OBJECTIVE)
    yield "placing"
    for person, card in ((ann, "6H"), (bo, "8C"), (cy, "5C")):
        play(person, "place", card=card, stat="strength")
    play(gm, "call_resist", players=[ann.seat], text=SITUATION)
    yield "called to resist"
    play(ann, "resist", "6C 2D 3D", stat="strength")
    yield "behind on a tiebreak"
    play(cy, "help", "4H", player=ann.seat, stat="charm")
    yield "after help"
    play(gm, "initiative", "9C 9D KH 2H", sides=["Heroes", "Foes"])
    play(gm, "call_action", player=ann.seat, stat="strength")
    play(ann, "act", "AC")
    play(bo, "help", player=ann.seat, stat="charm")
    play(cy, "help", player=ann.seat, stat="strength")
    yield "two offers"
    play(gm, "call_action", player=bo.seat, stat="agility", against=cy.seat)
    play(bo, "act")
    yield "two contests"
    play(ann, "settle", player=ann.seat)
    play(cy, "resist", stat="strength")
    yield "a duel"


@pytest.mark.slow
def test_on_a_phone_the_story_keeps_a_third_and_every_word_can_be_read(phone, tmp_path):
    dealer = ScriptedDealer()
    dealer.draws = ["6H", "7S", "8C", "8C", "5C", "AS"]
    with Inside(tmp_path, dealer=dealer) as server:
        server.port = int(server.url.rpartition(":")[2])
        table = Table(server, "stack", "Ann", "Bartholomew", "Cy", host="Gwen")
        phones = {person.name: phone(server) for person in table.people}
        for person in table.people:
            page = phones[person.name].page
            page.goto("/")
            cookie = {"name": f"facedown-{table.code}", "value": person.token, "url": page.url}
            page.context.add_cookies([cookie])
            page.goto(f"/t/{table.code}")
        cramped, faults = {}, {}
        for phase in phases(table, dealer):
            version = table.version
            for name, each in phones.items():
                each.reach(version)
                for size in SIZES:
                    each.page.set_viewport_size(size)
                    if found := each.page.evaluate(_FAULTS):
                        faults[phase, name, size["width"]] = found
                    story = each.page.locator("#scroll").bounding_box()["height"]
                    if size is SIZES[0] and story < size["height"] / 3:
                        cramped[phase, name] = story
        for each in phones.values():
            each.page.close()
    assert not cramped, cramped
    assert not faults, faults
