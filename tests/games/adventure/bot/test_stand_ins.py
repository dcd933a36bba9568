"""Stand-ins and ideas on a journey."""

import random
from collections import Counter

import pytest

from facedown.bots.simulation import Simulation
from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.picker import Picker
from facedown.engine.improv.scene import Hint, Scene
from facedown.engine.text import MAX_LINE, MAX_POST
from facedown.games.adventure import ADVENTURE
from facedown.games.adventure.state import HouseRules
from facedown.packs import built_in

TINY = JourneyPack(
    title="Tiny",
    blurb="One of everything.",
    names=["Sam"],
    origins=["the shed"],
    destinations=[{"name": "Petra", "arrival": "The rock is pink."}],
    legs=[{"stage": "middle", "attempt": "I walk to {destination}.", "success": "You walk."}],
    failures=["You trip."],
    obstacles=[{"threat": "A goose.", "happens": "It pecks.", "fizzles": "It leaves."}],
)


def scene(script, seat, notes=None, people=()):
    view = script.match.view(seat)
    return Scene(
        view=view,
        offers=list(ADVENTURE.offers(view)),
        names={seat: seat.title() for seat in view.roles},
        people=set(people),
        notes=notes or {},
        picker=Picker(TINY, Counter(), random.Random(0)),
    )


class StandIn:
    """One stand-in, at a table where everyone else is a person."""

    def __init__(self, script, seat):
        self.script, self.seat, self.notes = script, seat, {}

    def __call__(self, draws=""):
        """Lets it do all that it wants to. Returns what it said and wrote."""
        self.script.dealer.draws = draws.split()
        people = self.script.see("roles").keys() - {self.seat}
        lines = []
        for _ in range(10):
            step = ADVENTURE.improv.stand_in(scene(self.script, self.seat, self.notes, people))
            if step is None:
                assert not self.script.dealer.draws
                return lines
            self.notes = step.notes or self.notes
            if step.move:
                self.script.match.play(self.seat, step.move)
            lines += filter(None, [step.say or getattr(step.move, "text", ""), step.hint])
        raise AssertionError(f"It does not stop: {lines}")


@pytest.mark.parametrize("games", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_many_games_finish_with_no_refused_move_and_no_stall(games):
    chance = random.Random(0)
    winners = Counter()
    for number in range(games):
        size = chance.choice([12, 12, 12, 16, 16, 20]) if number % 20 else 52
        options = HouseRules(pack=size, legs=chance.choice([None, chance.randint(1, size // 2)]))
        roles = ["mc", "adventurer", *["force"] * chance.choice([0, 1, 1, 2, 2, 3, 11])]
        chance.shuffle(roles)
        pack = chance.choice([TINY, built_in()["journey"]])
        simulation = Simulation(ADVENTURE, options, pack, chance, roles)
        simulation.run()
        winners[simulation.state.winner] += 1
    assert winners.keys() == {"adventurer", "forces"}


def test_a_solo_story_has_no_blanks_and_repeats_nothing():
    options = ADVENTURE.read_options(ADVENTURE.improv.solo_options)
    for seed in range(10):
        simulation = Simulation(ADVENTURE, options, built_in()["journey"], random.Random(seed))
        simulation.run()
        lines = [getattr(entry, "text", entry) for _, entry in simulation.story]
        lines = [line for line in lines if isinstance(line, str)]
        assert len(set(lines)) == len(lines) > 80
        assert "{" not in "".join(lines)


def test_what_a_stand_in_writes_is_held_to_the_limit_of_a_post():
    wordy = TINY.model_copy(update={"origins": ("x" * MAX_LINE,), "failures": ("{origin}" * 99,)})
    simulation = Simulation(ADVENTURE, HouseRules(), wordy, random.Random(0))
    simulation.run()
    assert max(len(getattr(entry, "text", "")) for _, entry in simulation.story) == MAX_POST


def test_the_mc_turns_no_card_once_the_game_has_been_ended(journey):
    script = journey()
    script.play("ann", "propose", text="I hop.")
    script.play("mc", "end")
    assert StandIn(script, "mc")() == []


def test_the_mc_waits_for_a_person_and_hints_once_at_each_kind_of_decision(journey):
    script = journey("setup", forces="bo")
    mc = StandIn(script, "mc")
    assert mc()[0] == Hint(id="setup", seat="ann")
    script.play("ann", "begin", origin="Leeds", destination="Petra")
    opening, hint = mc()
    assert opening.startswith("It is 18 legs from Leeds to Petra")
    assert hint == Hint(id="attempt", seat="ann")
    script.play("ann", "propose", text="I hop.")
    assert mc("2S")[0] == Hint(id="failure", seat="bo")
    script.play("bo", "describe")
    assert mc() == []


@pytest.mark.parametrize(("card", "line"), [("2H", "It pecks."), ("2S", "It leaves.")])
def test_the_mc_tells_the_packs_own_result_for_an_idea_that_was_used(journey, card, line):
    script = journey("obstacle")
    script.play("bo", "propose", text="A goose.")
    assert StandIn(script, "mc")(card)[0] == line


def test_the_mc_supplies_the_details_for_someone_who_only_taps(journey):
    script = journey()
    script.match.play("ann", script.match.offers("ann")[0].move)
    assert StandIn(script, "mc")("2H")[1:3] == ["Ann has a plan: “I walk to Petra.”", "You walk."]


def test_the_mc_does_not_tell_an_obstacles_outcome_after_the_next_attempt(journey):
    script = journey("obstacle")
    script.play("mc", "draw", "3H")
    notes = {"said": ["opening"], "next": {"card": 2, "red": "It pecks.", "black": ""}}
    assert ADVENTURE.improv.stand_in(scene(script, "mc", notes)).say == "It pecks."
    script.play("ann", "propose", text="I hop.")
    assert ADVENTURE.improv.stand_in(scene(script, "mc", notes)).move.type == "draw"


def test_with_no_legs_rule_the_mc_calls_the_fair_last_leg_final(journey):
    script = journey(pack=12)
    for card in ("AH", "AS", "2H", "2S", "3H", "3S", "AD", "AC"):
        script.play("mc", "draw", card)
    script.play("ann", "propose", text="I hop.")
    assert StandIn(script, "mc")("2D")[-1] == "The rock is pink."
    assert script.see("winner") == "adventurer"


def test_the_mc_does_not_tell_of_a_card_that_was_undone(journey):
    notes = {"said": ["opening"], "next": {"card": 1, "red": "You walk.", "black": ""}}
    assert ADVENTURE.improv.stand_in(scene(journey(), "mc", notes)) is None


def test_players_speak_in_their_turn_beside_a_person_who_is_mc(journey):
    script = journey("setup")
    ann, bo, cy = (StandIn(script, seat) for seat in ("ann", "bo", "cy"))
    assert (ann(), bo()) == (["I walk to Petra."], [])
    script.play("mc", "draw", "2S")
    assert (ann(), cy(), bo()) == ([], [], ["You trip."])
    script.play("mc", "draw", "2H")
    assert (bo(), cy()) == ([], ["A goose."])


@pytest.mark.parametrize(
    ("phase", "speaker", "parts"),
    [
        ("setup", "ann", {"destination": "Petra"}),
        ("attempt", "ann", {"text": "I walk to Petra."}),
        ("failure", "bo", {"text": "You trip."}),
        ("obstacle", "bo", {"text": "A goose."}),
    ],
)
def test_the_speaker_alone_is_offered_an_idea(journey, phase, speaker, parts):
    script, improv = journey(phase), ADVENTURE.improv
    [kind] = improv.idea_kinds(script.match.view(speaker))
    assert improv.idea(scene(script, speaker), kind).parts == parts
    assert not any(improv.idea_kinds(script.match.view(seat)) for seat in ("mc", "cy", None))
