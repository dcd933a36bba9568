import json
import random
from collections import Counter
from itertools import islice

import pytest

from facedown.bots.plan import next_plan
from facedown.bots.simulation import MAX_STEPS, Simulation
from facedown.engine.dealer import FairDealer
from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.picker import Picker
from facedown.engine.improv.scene import Scene
from facedown.games.stack import STACK
from facedown.games.stack.bot.hints import HINTS
from facedown.packs import built_in
from tests.games.stack.table import STATS, Table
from tests.support.packs import FORMAT_1

PACKS = [pack for pack in built_in().values() if isinstance(pack, StoryPack)]
WESTERN = FORMAT_1
TINY = WESTERN.model_copy(update={"beats": WESTERN.beats[:1], "names": ("Sam",)})


class Evening:
    """A table at which the test plays the people, and asks the stand-ins one at a time."""

    def __init__(self, table, people=("ann",)):
        self.table, self.people, self.pack = table, frozenset(people), WESTERN
        self.notes, self.said, self.contests = {}, [], Counter()
        self.hints = {}
        self.chance, self.used = random.Random(1), Counter()

    def scene(self, seat):
        view = self.table.match.view(seat)
        return Scene(
            view=view,
            offers=list(STACK.offers(view)),
            names={other: other.title() for other in view.roles},
            people=self.people,
            notes=self.notes.get(seat, {}),
            picker=Picker(self.pack, self.used, self.chance),
        )

    def ask(self, seat):
        return STACK.improv.stand_in(self.scene(seat))

    def step(self, seat):
        scene = self.scene(seat)
        if step := STACK.improv.stand_in(scene):
            self.used.update(scene.picker.drawn)
            if step.notes is not None:
                self.notes[seat] = json.loads(json.dumps(step.notes))
            if step.hint:
                self.hints.setdefault(step.hint.id, []).append(step.move)
            if step.move:
                self.said += filter(None, [getattr(step.move, "text", "")])
                self.table.match.play(seat, step.move)
                self.contests[seat] += step.move.type in ("act", "resist")
            elif step.say:
                self.said.append(step.say)
        return step

    def narrate(self):
        """Let the GM go on until it waits for someone. Returns the kinds of move that it made."""
        steps = iter(lambda: self.step("gm"), None)
        return [step.move.type for step in islice(steps, MAX_STEPS) if step.move]

    def play_out(self):
        """Even the people play as stand-ins would."""
        self.table.dealer.pick = FairDealer(self.chance).pick
        for _ in range(MAX_STEPS):
            self.narrate()
            steps = {seat: step for seat in self.table.see("players") if (step := self.ask(seat))}
            if steps:
                self.step(min(steps, key=lambda seat: steps[seat].patient))
            else:
                break
        assert self.table.see("status") == "over"


@pytest.mark.parametrize("games", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_many_games_finish_with_no_refused_move_and_no_stall(games):
    sizes = [1] * 12 + [2] * 5 + [3, 3, 4]
    endings = Counter()
    for seed in range(games):
        chance = random.Random(seed)
        options = STACK.options(decks=chance.choice([1, 2, 8]), failed_rescue_burns=seed % 3 == 0)
        players = 12 if seed % 200 == 0 else chance.choice(sizes)
        pack = chance.choice([*PACKS, TINY])
        game = Simulation(STACK, options, pack, chance, ["gm", *["player"] * players])
        game.run()
        assert game.finished, seed
        endings[game.state.cast.achieved] += 1
    assert endings[True] > endings[False] > games / 10


def test_a_solo_game_is_a_whole_story_with_each_hint_once_and_the_person_in_front():
    evening = Evening(Table(bo="9D 2C", cy="5C AS"))
    evening.table.play("ann", "join", "6H 7S", role="player")
    evening.play_out()
    hints = {hint: len(moves) for hint, moves in evening.hints.items()}
    assert {"place", "act", "resist", "help", "propose"} <= set(hints) <= set(HINTS)
    assert set(hints.values()) == {1}
    assert len(set(evening.said)) == len(evening.said)
    assert not any("{" in line for line in evening.said)
    assert evening.table.match.view(None).latest.seats[0] == "ann"
    assert evening.contests["ann"] > 1.5 * (evening.contests["bo"] + evening.contests["cy"])


def test_the_hint_for_a_first_contest_comes_with_the_call():
    evening = Evening(Table(ann="6H 7S"))
    evening.narrate()
    (contest,) = evening.table.match.view(None).contests
    (call,) = evening.hints["act" if contest.sides[0].acts else "resist"]
    assert call.text == contest.text


def test_a_triumph_after_a_lost_finale_says_why():
    evening = Evening(Table(ann="KH KS"))
    evening.narrate()
    notes = evening.notes["gm"]
    notes |= {"beats": 24, "won": 22, "trial": {**notes["trial"], "final": True}}
    evening.table.dealer.draws = ["AC", "3C"]
    evening.step("ann")
    assert evening.narrate() == ["end"]
    assert evening.table.see("achieved")
    assert "all that you did on the way here counts now" in evening.said[-1]


def test_the_narrator_waits_for_the_person_to_place():
    evening = Evening(Table(bo="9D 2C"))
    evening.table.play("ann", "join", "6H 7S", role="player")
    assert evening.narrate() == ["set_premise"]


def test_the_narrator_keeps_what_the_table_has_chosen():
    evening = Evening(Table())
    evening.table.play("gm", "set_premise", title="Ours")
    evening.narrate()
    assert evening.table.see("premise.title") == "Ours"
    assert evening.table.see("premise.objective")


def test_the_narrator_makes_way_for_a_players_own_idea():
    evening = Evening(Table(ann="KH 7S"))
    actions = tuple(beat for beat in WESTERN.beats if beat.contest == "action")
    evening.pack = WESTERN.model_copy(update={"beats": actions})
    evening.narrate()
    evening.table.play("ann", "propose", stat="strength", text="I lift the horse.")
    assert evening.narrate() == ["withdraw", "call_action"]
    assert evening.table.see("contests")[0]["text"] == "I lift the horse."
    evening.table.play("ann", "act", "2C")
    assert evening.step("gm").say


def test_the_narrator_never_takes_a_persons_loss():
    evening = Evening(Table(ann="6H 7S", bo="9D 2C"))
    evening.table.resist("ann", "strength", "KC")
    assert evening.narrate() == ["set_premise"]


def test_the_narrator_goes_on_with_another_pack_and_without_whoever_left():
    evening = Evening(Table(ann="6H 7S", bo="9D 2C"))
    evening.narrate()
    plot = evening.notes["gm"]["plot"]
    evening.table.play("ann", "leave")
    evening.pack = TINY.model_copy(update={"openings": PACKS[0].openings[:1]})
    evening.play_out()
    assert evening.said[-1][-20:] in (plot["triumph"][-20:], plot["defeat"][-20:])


def test_the_narrator_deals_in_a_player_who_is_out():
    evening = Evening(Table(ann="2H 2S"))
    evening.table.wear_down("ann")
    evening.table.dealer.draws = ["9C", "9D"]
    assert "deal_in" in evening.narrate()


def test_a_companion_keeps_an_ace_in_hand():
    evening = Evening(Table())
    evening.table.play("bo", "join", "AS 2C", role="player")
    assert evening.step("bo").move.occupation
    assert evening.step("bo").move.card == "2C"


def test_a_companion_resists_with_its_best_stat():
    evening = Evening(Table(bo="QD 2C"))
    evening.table.play("gm", "call_resist", players=["bo"])
    assert evening.ask("bo").move.stat == "strength"


@pytest.mark.parametrize(("opposing", "given"), [("7C", STATS[1]), ("JC", STATS[0]), ("AC", None)])
def test_a_companion_gives_the_least_that_saves_someone(opposing, given):
    evening = Evening(Table(ann="4H 7S", bo="9D 5C"))
    evening.table.resist("ann", "strength", opposing)
    step = evening.ask("bo")
    assert (step and step.move.stat) == given


def test_companions_leave_a_person_time_to_help():
    evening = Evening(Table(ann="4H 7S", bo="9D 5C", cy="KD KS"))
    evening.table.resist("bo", "strength", "JC")
    assert evening.ask("bo").patient
    assert evening.ask("cy") is None


def test_the_narrator_goes_first_and_a_patient_stand_in_lets_the_others_by():
    evening = Evening(Table(bo="4H 7S", cy="KD KS"), people=())
    evening.table.resist("bo", "strength", "JC")

    def first_move(**roles):
        return next_plan(STACK, roles, evening.scene).step.move.type

    assert first_move(bo="player") == "settle"
    assert first_move(bo="player", cy="player") == "help"
    assert first_move(bo="player", cy="player", gm="gm") == "set_premise"


def test_every_kind_of_idea_comes_with_its_blanks_filled():
    evening = Evening(Table(ann="6H 7S"))
    given = set()
    for _ in range(2):
        for seat in ("gm", "ann"):
            for kind in STACK.improv.idea_kinds(evening.table.match.view(seat)):
                idea = STACK.improv.idea(evening.scene(seat), kind)
                evening.notes[seat] = idea.notes or evening.notes.get(seat, {})
                assert all(part and "{" not in part for part in idea.parts.values())
                given.add(kind)
        evening.table.act("ann", "strength", "2C")
    assert given == {"opening", "obstacle", "twist", "finale", "character"}
