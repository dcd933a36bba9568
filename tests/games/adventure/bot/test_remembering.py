"""A person's journey among stand-ins who have a pack of format 2."""

import random
from collections import Counter
from itertools import pairwise

import pytest

from facedown.bots.plan import Plan, next_plan
from facedown.bots.simulation import Simulation
from facedown.engine import board
from facedown.engine.frozen import replace
from facedown.engine.improv.scene import Step
from facedown.games.adventure import ADVENTURE
from facedown.games.adventure.bot.trip import act_after, regions_of
from facedown.games.adventure.moves import Begin, Draw, Propose
from facedown.games.adventure.state import HouseRules
from facedown.packs import built_in
from facedown.packs.problems import BadPack
from facedown.packs.reader import read_text

PACK = built_in()["journey"]
ANN, MC = "seat0", "seat1"


class Solo(Simulation):
    """Ann is the Adventurer, and a person."""

    def __init__(self, destination="Petra", seed=0):
        super().__init__(ADVENTURE, HouseRules(pack=28, legs=10), PACK, random.Random(seed))
        self._play(ANN, Begin(origin="Leeds", destination=destination))
        self.wait()

    def _scene(self, seat):
        return replace(super()._scene(seat), people={ANN})

    def wait(self):
        """What the stand-ins say before it is her turn again."""
        since = len(self.entries)
        bots = {seat: role for seat, role in self.state.cast.roles.items() if seat != ANN}
        while plan := next_plan(ADVENTURE, bots, self._scene):
            self._carry_out(plan)
        return "\n".join(entry.said for entry in self.entries[since:] if entry.said)

    def attempt(self, text):
        """The result of its card, and what is said."""
        card = len(self.state.results)
        self._play(ANN, Propose(text=text))
        said = self.wait()
        return self.state.results[card], said

    def to_the_end(self, text):
        return [self.attempt(text) for _ in iter(lambda: self.finished, True)]


@pytest.mark.parametrize("text", ["I take a direct flight.", "i catch the bus to PETRA"])
def test_an_attempt_to_go_the_whole_way_arrives_only_when_the_cards_say_so(text):
    arrival = next(known.arrival for known in PACK.destinations if known.name == "Petra")
    endings = Counter()
    for seed in range(8):
        for result, said in Solo(seed=seed).to_the_end(text):
            endings[result] += 1
            assert (arrival in said) == (result == "arrives")
            if result == "works":
                assert said.lower().startswith(f"“{text.lower()}")
    assert endings["works"] > 20
    assert 0 < endings["arrives"] < 8


def test_an_attempt_is_met_in_its_own_words_and_whom_it_names_comes_back():
    solo = Solo()
    result, said = solo.attempt("I search the cellar for my sister Odile")
    assert ("for your sister Odile." if result == "works" else "for my sister Odile.”") in said
    assert "Odile" in [pin.name for pin in solo.board.values()]
    *later, last = (said for _, said in solo.to_the_end("I walk."))
    assert any("Odile" in said for said in later)
    assert "Odile" in last


def test_a_persons_own_pin_is_cast_in_an_obstacle():
    solo = Solo()
    solo._pin(solo._pinner(ANN), [board.AddPin(kind="thing", name="Dad’s compass")])
    assert any("Dad’s compass" in said for _, said in solo.to_the_end("I walk.")[:-1])


def test_an_obstacle_answers_the_way_that_was_travelled():
    assert "ticket inspector" in str(Solo().to_the_end("I take a train."))
    assert "ticket inspector" not in str(Solo().to_the_end("I hop."))


def test_an_idea_that_is_used_gets_its_own_result_and_one_that_is_not_does_not():
    for is_used in (True, False):
        solo = Solo()
        idea = ADVENTURE.improv.idea(solo._scene(ANN), "attempt")
        solo._notes[ANN] = idea.notes
        result, said = solo.attempt(idea.parts["text"] if is_used else "I hop.")
        own = idea.notes["pitch"]["trial"]["success" if result == "works" else "failure"]
        assert (own.partition("{")[0] in said) == is_used


@pytest.mark.parametrize(
    ("typed", "regions"),
    [
        ("The SOUTH POLE!", ["abroad", "ocean", "ice"]),
        ("Mount Snowdon", ["heights"]),
        ("my gran's house", []),
    ],
)
def test_a_typed_destination_is_placed_by_its_words(typed, regions):
    assert list(regions_of(PACK, typed)) == regions


def test_a_journey_to_somewhere_unknown_crosses_no_region():
    regions = {region.id for region in PACK.regions}
    regional = [s.situation for s in PACK.scenes if regions.intersection(s.setting)]
    for seed in range(3):
        solo = Solo("my gran's house", seed)
        story = str(solo.to_the_end(""))
        assert [scene for scene in regional if scene in story] == []


@pytest.mark.parametrize(("legs", "acts"), [(1, "1"), (2, "13"), (6, "112233"), (10, "1112222333")])
def test_the_act_follows_the_legs_made(legs, acts):
    assert "".join(str(act_after(made, legs, 3)) for made in range(legs)) == acts


def test_a_journey_begun_by_the_first_release_goes_on_and_gains_a_story():
    solo = Solo()
    while solo.state.successes < 4:
        solo.attempt("I walk.")
    ready = {"card": len(solo.state.drawn), "red": "It pecks.", "black": "It pecks."}
    solo._notes.clear()
    solo._notes[MC] = {"said": ["opening", f"attempt {ANN}"], "next": ready}
    solo._used.clear()
    assert solo.wait().startswith("It pecks.\nIt is time that you remembered why you set out.")
    assert solo._notes[MC]["act"] == 2
    solo.to_the_end("I walk.")
    assert solo._notes[MC]["ending"]


def test_a_model_may_reword_a_bots_obstacle_and_its_own_result_still_follows():
    solo = Solo()
    carry_out, pitched = solo._carry_out, []

    def reworded(plan):
        if isinstance(plan.step.move, Propose):
            pitched.append(plan.step.notes["pitch"]["trial"])
            plan = replace(plan, step=Step(move=Propose(text="Lo!"), notes=plan.step.notes))
        carry_out(plan)

    solo._carry_out = reworded
    while not pitched:
        _, said = solo.attempt("I walk.")
    assert any(pitched[0][result].partition("{")[0] in said for result in ("success", "failure"))


def test_a_journey_with_scenes_needs_an_opening_an_obstacle_and_known_regions():
    with pytest.raises(BadPack) as bad:
        read_text("""kind = "journey"
            title = "T"
            blurb = "B"
            names = ["N"]
            origins = ["home"]
            failures = ["No."]
            destinations = [{ name = "Petra", arrival = "Here.", regions = "moon" }]
            scenes = [{ situation = "I leave {origin}.", success = "Yes.", failure = "No." }]""")
    causes = ("“openings” is missing", "must have an obstacle", "“moon”, which is no region")
    assert all(cause in said for cause, said in zip(causes, bad.value.sentences, strict=True))


def test_bots_beside_a_person_who_is_mc_answer_each_other_and_repeat_nothing():
    table = Simulation(ADVENTURE, HouseRules(legs=18), PACK, random.Random(0))
    bots = {seat: role for seat, role in table.state.cast.roles.items() if seat != MC}
    while not table.finished:
        plan = next_plan(ADVENTURE, bots, table._scene)
        table._carry_out(plan or Plan(seat=MC, step=Step(move=Draw()), drawn=()))
    said = [entry.said for entry in table.entries if entry.said]
    assert len(set(said)) == len(said) > 50
    assert "{" not in "".join(said)
    failures = {scene.situation: scene.failure for scene in PACK.scenes}
    assert any(failures.get(attempt) == answer for attempt, answer in pairwise(said))
