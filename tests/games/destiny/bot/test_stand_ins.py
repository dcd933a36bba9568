import json
import random
from collections import Counter

import pytest

from facedown.bots.simulation import Simulation
from facedown.engine import referee
from facedown.engine.dealer import FairDealer
from facedown.engine.improv.packs.pack import StoryPack
from facedown.engine.improv.picker import Picker
from facedown.engine.improv.planning.memory import recall
from facedown.engine.improv.scene import Scene
from facedown.games.destiny import DESTINY
from facedown.packs import built_in
from tests.games.destiny.audit import OPTIONS
from tests.support.destiny import SUITS, Destiny
from tests.support.packs import FORMAT_1

PACKS = [FORMAT_1, *(pack for pack in built_in().values() if isinstance(pack, StoryPack))]
TINY = PACKS[0].model_copy(
    update={
        part: getattr(PACKS[0], part)[:1]
        for part in ("openings", "beats", "rests", "occupations", "competencies")
    }
)


def scene(view, offers, notes=None, people=(), pack=PACKS[0], chance=None):
    return Scene(
        view=view,
        offers=offers,
        names={seat: seat.title() for seat in view.roles},
        people=frozenset(people),
        notes=notes or {},
        picker=Picker(pack, Counter(), chance or random.Random(0)),
    )


class Solo:
    """Ann is a person, and the storyteller and Bo are stand-ins."""

    def __init__(self, seed=0):
        self.chance = random.Random(seed)
        self.states = [DESTINY.start(DESTINY.options(starting_bennies=1))]
        self.notes, self.said, self.events, self.pack = {}, [], [], PACKS[0]
        self.hints = []
        for seat, role in [("st", "storyteller"), ("ann", "player"), ("bo", "player")]:
            self.play(seat, {"type": "join", "role": role})

    @property
    def state(self):
        return self.states[-1]

    def play(self, seat, move):
        move = DESTINY.read_move(move if isinstance(move, dict) else move.model_dump())
        if move.prompt:
            referee.require_prompt(move, referee.offers(DESTINY, DESTINY.view(self.state, seat)))
        turn = referee.play(DESTINY, self.state, seat, move, FairDealer(self.chance))
        self.states.append(turn.state)
        self.events += turn.events

    def step_of(self, seat):
        view = DESTINY.view(self.state, seat)
        offers = list(DESTINY.offers(view)) if view.status == "playing" else []
        notes = self.notes.get(seat)
        return DESTINY.improv.stand_in(scene(view, offers, notes, ["ann"], self.pack, self.chance))

    def wait(self):
        """Let the stand-ins play until they need Ann."""
        for _ in range(200):
            seat, step = next(((s, x) for s in ("st", "bo") if (x := self.step_of(s))), ("", None))
            if step is None:
                return
            if step.notes is not None:
                self.notes[seat] = json.loads(json.dumps(step.notes))
            self.hints += filter(None, [step.hint])
            if step.move:
                self.play(seat, step.move)
            elif step.say:
                self.said.append(step.say)
        raise AssertionError("The stand-ins are going round in circles.")

    def answer(self):
        self.play("ann", self.step_of("ann").move)
        self.wait()

    def finish(self, meddle=lambda: None):
        self.wait()
        for _ in range(200):
            meddle()
            self.wait()
            if self.state.cast.status == "over":
                return
            self.answer()
        raise AssertionError("The story never ended.")


@pytest.mark.parametrize("games", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_many_simulated_games_finish_with_no_refused_move(games):
    endings = Counter()
    for seed in range(games):
        chance = random.Random(seed)
        roles = ["storyteller"] + ["player"] * (12 if seed % 100 == 0 else chance.randint(1, 4))
        options = DESTINY.read_options(chance.choice(OPTIONS))
        game = Simulation(DESTINY, options, chance.choice([*PACKS, TINY]), chance, roles)
        game.run()
        assert game.finished, seed
        endings[game.state.cast.achieved] += 1
    assert min(endings[True], endings[False]) > games / 10


def test_in_format_1_no_beat_is_told_twice_and_no_blank_is_left_unfilled():
    for seed in range(3):
        game = Simulation(
            DESTINY, DESTINY.options(), FORMAT_1, random.Random(seed), ["storyteller", "player"]
        )
        game.run()
        beats = [line.text for _, line in game.story if getattr(line, "type", "") == "challenged"]
        assert len(set(beats)) == len(beats) == 22
        assert "{" not in "".join(beats + [x for _, x in game.story if isinstance(x, str)])


def choice(hand, suit, difficulty, competencies=(), **options):
    table = Destiny(hand, **options)
    table.play("ann", "describe", competencies=competencies)
    table.challenge(suit, difficulty)
    move = DESTINY.improv.stand_in(scene(table.match.view("ann"), table.match.offers("ann"))).move
    return f"{move.type} {getattr(move, 'card', '')}".strip()


@pytest.mark.parametrize(
    ("suit", "difficulty", "extras", "move"),
    [
        pytest.param("physical", "typical", {}, "play 9S", id="wins with its cheapest card"),
        pytest.param("social", "easy", {}, "play 2H", id="spends a bad card on a small thing"),
        pytest.param("social", "hard", {}, "play QD", id="spends a good card on a big thing"),
        pytest.param("mental", "hard", {}, "play 2H", id="loses with its worst card"),
        pytest.param("mental", "hard", {"starting_bennies": 1}, "ease", id="eases to win"),
        pytest.param("spiritual", "hard", {"starting_bennies": 1}, "play 2H", id="wastes no luck"),
        pytest.param("spiritual", "hard", {"starting_bennies": 2}, "swap 3H", id="swaps a dud"),
    ],
)
def test_a_companion_plays_sensibly(suit, difficulty, extras, move):
    assert choice("KS 9S 5S 10C 4C QD 2H 3H", suit, difficulty, **extras) == move


def test_a_companion_banks_its_luck_first_and_uses_a_competency_before_a_bennie():
    assert choice("KS 9S 5S 10C 4C QD 2H AH", "physical", "hard") == "play AH"
    hand = "10S 9S 5S 10C 4C QD 2H 3H"
    assert choice(hand, "physical", "hard", ["Thief"], starting_bennies=1) == "invoke"


def test_the_narrator_waits_for_a_person_to_make_a_character_and_says_how():
    solo = Solo()
    solo.wait()
    assert [hint.id for hint in solo.hints] == ["create"]
    assert "challenged" not in [event.type for event in solo.events]


def test_a_solo_story_favours_the_person_gives_each_hint_once_and_deals_damage_and_rest():
    kinds = Counter()
    for seed in range(5):
        solo = Solo(seed)
        solo.finish()
        hints = [hint.id for hint in solo.hints]
        assert len(set(hints)) == len(hints) >= 5
        assert solo.state.latest.seat == "ann"
        assert solo.state.sheets["ann"].answered >= solo.state.sheets["bo"].answered
        kinds.update(event.type for event in solo.events)
    assert kinds["damaged"] >= kinds["recovered"] > 0


def test_a_person_can_try_something_of_their_own_instead_of_the_beat():
    solo = Solo()
    actions = tuple(beat for beat in FORMAT_1.beats if beat.contest == "action")
    solo.pack = FORMAT_1.model_copy(update={"beats": actions})
    solo.wait()
    solo.answer()
    solo.play("ann", {"type": "propose", "text": "I pray.", "suit": "spiritual"})
    solo.wait()
    assert [event.type for event in solo.events[-2:]] == ["withdrawn", "challenged"]
    challenge = solo.state.sheets["ann"].challenge
    assert (challenge.suit, challenge.text) == ("spiritual", "I pray.")


@pytest.mark.parametrize("suit", SUITS)
def test_a_persons_own_attempt_is_answered_in_the_packs_words_for_its_suit(suit):
    lines = {f"{s}_{end}": (f"A {s} {end}.",) for s in SUITS for end in ("success", "failure")}
    actions = tuple(beat for beat in FORMAT_1.beats if beat.contest == "action")
    solo = Solo()
    solo.pack = FORMAT_1.model_copy(update={"beats": actions, "lines": lines})
    solo.wait()
    solo.answer()
    solo.play("ann", {"type": "propose", "suit": suit})
    solo.wait()
    trial = recall(solo.notes["st"]).trial
    assert (trial.success, trial.failure) == (f"A {suit} success.", f"A {suit} failure.")


@pytest.mark.parametrize("seed", range(10))
def test_the_story_ends_despite_undoing_leaving_lost_notes_and_a_changing_pack(seed):
    solo = Solo(seed)
    mishaps = iter(solo.chance.choices(["undo", "leave", "forget", "pack", "propose", ""], k=14))

    def meddle():
        mishap = next(mishaps, "") if solo.state.cast.status == "playing" else ""
        if mishap == "undo":
            del solo.states[max(4, len(solo.states) - solo.chance.randint(1, 5)) :]
        elif mishap == "leave":
            solo.play("ann", {"type": "leave"})
            solo.play("ann", {"type": "join", "role": "player"})
        elif mishap == "forget":
            solo.notes.clear()
        elif mishap == "pack":
            solo.pack = solo.chance.choice([TINY, *PACKS])
        elif mishap == "propose" and "ann" in solo.state.sheets:
            solo.play("ann", {"type": "propose"})

    solo.finish(meddle)
    assert solo.events[-1].type == "ended"


def test_ideas_fit_the_seat_and_the_moment_and_can_be_played():
    table = Destiny()

    def idea(seat, kind, notes=None):
        view = table.match.view(seat)
        assert kind in DESTINY.improv.idea_kinds(view)
        return DESTINY.improv.idea(scene(view, table.match.offers(seat), notes), kind)

    assert idea("ann", "character").parts["name"] in PACKS[0].names
    opening = idea("st", "opening")
    beat = idea("st", "beat", opening.notes).parts
    table.challenge(**{part: beat[part] for part in ("player", "suit", "difficulty", "text")})
    table.play("ann", "play", card="4C")
    assert idea("st", "twist").parts["text"]
    finale = idea("st", "finale", opening.notes).parts
    assert finale["suit"] == opening.notes["plot"]["finale"]["suit"]
    assert "{" not in "".join([*beat.values(), *finale.values(), *opening.parts.values()])
