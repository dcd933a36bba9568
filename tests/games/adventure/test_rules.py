"""Adventure's rules and rulings, beyond the worked cases."""

import pytest

from facedown import Match
from facedown.engine.words import plainly
from facedown.games.adventure import ADVENTURE
from tests.support.script import Script

NAMES = {"mc": "Mo", "ann": "Ann", "bo": "Bo", "cy": "Cy"}


def offered(script, seat):
    return [offer for offer in script.match.offers(seat) if type(offer.move) in ADVENTURE.moves]


def story(events):
    return [plainly(told.words, NAMES) for event in events if (told := ADVENTURE.tell(event))]


def test_the_journey_begins_once_there_is_an_mc():
    script = Script("adventure")
    assert script.see("waiting_on") == []
    script.play("ann", "join", role="adventurer")
    assert script.see("waiting_on") == ["ann"]
    assert script.refuse("ann", "begin", origin="Leeds", destination="Petra").code == "no_mc"
    script.play("mc", "join", role="mc")
    script.play("ann", "begin", origin=" Leeds ", destination="Petra")
    assert script.see("title") == "Leeds to Petra"


def test_only_the_adventurer_begins_and_only_once(journey):
    journey("setup").refuse("mc", "begin", origin="Leeds", destination="Petra")
    journey().refuse("ann", "begin", origin="Leeds", destination="Oslo")


def test_the_places_need_not_be_typed(journey):
    script = journey("setup")
    script.play("ann", "begin", origin="", destination="  ")
    assert script.see("title") == "Home to the far side of the world"


def test_there_is_one_adventurer(journey):
    assert journey().refuse("di", "join", role="adventurer").code == "role_taken"


@pytest.mark.parametrize("move", ["draw", "describe", "pass"])
def test_nothing_happens_before_the_journey_begins(journey, move):
    assert journey("setup").refuse("mc", move).code == "wrong_phase"


@pytest.mark.parametrize(("phase", "speaker"), [("attempt", "ann"), ("obstacle", "bo")])
def test_only_the_speaker_proposes_and_may_rewrite_until_the_card(journey, phase, speaker):
    script = journey(phase)
    for other in NAMES.keys() - {speaker}:
        script.refuse(other, "propose", text="Me first.")
    script.play(speaker, "propose", text="A bus.")
    script.play(speaker, "propose", text="No, a train.")
    assert (script.see("proposal"), script.see("waiting_on")) == ("No, a train.", ["mc"])
    script.play("mc", "draw", "2H")
    assert script.see("proposal") is None


@pytest.mark.parametrize(("phase", "speaker"), [("attempt", "ann"), ("obstacle", "bo")])
def test_a_speaker_who_only_taps_has_no_words_put_in_their_mouth(journey, phase, speaker):
    script = journey(phase)
    [proposed] = script.match.play(speaker, offered(script, speaker)[0].move)
    assert (proposed.text, story([proposed])) == ("", [])
    assert (script.see("proposal"), script.see("waiting_on")) == ("", ["mc"])


def test_a_failure_is_described_and_never_proposed(journey):
    journey("failure").refuse("bo", "propose", text="It is a hearse.")


def test_the_mc_may_describe_for_a_force_and_the_turn_still_moves_on(journey):
    script = journey("failure")
    script.refuse("ann", "describe")
    script.play("mc", "describe")
    assert (script.see("phase"), script.see("force")) == ("attempt", "cy")


def test_the_next_force_is_fixed_when_a_job_is_done(journey):
    script = journey("failure", forces="bo")
    script.play("bo", "describe")
    script.play("cy", "join", role="force")
    assert script.see("force") == "bo"


def test_a_force_who_joins_during_a_job_is_next(journey):
    script = journey("failure", forces="bo")
    script.play("cy", "join", role="force")
    script.play("bo", "describe")
    assert script.see("force") == "cy"


def test_the_turn_goes_on_from_the_force_to_whom_a_job_was_referred(journey):
    script = journey("failure", forces="bo cy di")
    script.play("mc", "refer", force="di")
    script.play("di", "describe")
    assert script.see("force") == "bo"


@pytest.mark.parametrize(
    ("seat", "move"),
    [("bo", {"type": "pass"}), ("mc", {"type": "pass"}), ("mc", {"type": "refer", "force": "cy"})],
)
def test_passing_and_referring_drop_the_proposal(journey, seat, move):
    script = journey("obstacle")
    script.play("bo", "propose", text="Geese.")
    script.play(seat, **move)
    assert (script.see("proposal"), script.see("waiting_on")) == (None, ["cy"])


def test_only_the_force_in_turn_or_the_mc_passes_and_only_the_mc_refers(journey):
    script = journey("obstacle")
    script.refuse("cy", "pass")
    script.refuse("ann", "pass")
    script.refuse("bo", "refer", force="cy")


@pytest.mark.parametrize("force", ["ann", "mc", "zed"])
def test_a_job_is_referred_only_to_a_force(journey, force):
    assert journey("obstacle").refuse("mc", "refer", force=force).code == "wrong_seat"


def test_there_is_no_job_to_give_away_during_an_attempt(journey):
    script = journey()
    script.refuse("bo", "pass")
    script.refuse("mc", "refer", force="cy")


def test_a_lone_force_who_passes_keeps_the_job(journey):
    script = journey("failure", forces="bo")
    events = script.play("bo", "pass")
    assert story(events) == ["Bo passes, but there is no other Force to take the job."]
    assert script.see("waiting_on") == ["bo"]


def test_with_no_force_the_mc_proposes_obstacles_and_cannot_pass(journey):
    script = journey("obstacle", forces="")
    assert script.refuse("mc", "pass").code == "no_force"
    script.play("mc", "propose", text="Geese.")
    script.play("mc", "draw", "2H")
    assert (script.see("phase"), script.see("force")) == ("attempt", "mc")


def test_a_false_flag_is_a_flag_left_out(journey):
    script = journey("obstacle", legs=3)
    script.play("mc", "draw", "2H", final=False)
    assert script.see("phase") == "attempt"


def test_an_obstacle_is_no_leg_and_never_arrives(journey):
    script = journey("obstacle", legs=2)
    script.play("mc", "draw", "2H")
    assert (script.see("successes"), script.see("winner")) == (1, None)


def down_to_one_card(script, cards):
    for card in cards.split():
        script.play("mc", "draw", card)
        if script.see("phase") == "failure":
            script.play("mc", "describe")
    assert (script.see("cards_left"), script.see("phase")) == (1, "attempt")


@pytest.mark.parametrize(("final", "winner"), [(True, "adventurer"), (False, "forces")])
def test_the_last_card_counts_in_full_and_only_an_arrival_saves_the_day(journey, final, winner):
    script = journey(pack=12)
    down_to_one_card(script, "AH AS 2H 2S 3H 3S AD AC 2D 2C 3C")
    script.play("mc", "draw", "3D", final=final)
    assert (script.see("winner"), script.see("achieved")) == (winner, final)
    assert (script.see("successes"), script.see("waiting_on")) == (6, [])


def test_a_failure_on_the_last_card_is_not_described(journey):
    script = journey(pack=12)
    down_to_one_card(script, "AH AD 2H 2D 3H 3D AC 2C 3C AS 2S")
    assert story(script.play("mc", "draw", "3S", final=True)) == [
        "The 3 of spades is black: Ann’s final attempt fails.",
        "The pack has run out. The Forces win.",
    ]
    assert script.refuse("bo", "describe").code == "over"


@pytest.mark.parametrize(
    "options",
    [{"pack": 8}, {"pack": 14}, {"pack": 56}, {"legs": 0}, {"legs": 27}, {"pack": 12, "legs": 7}],
)
def test_house_rules_have_limits(options):
    with pytest.raises(ValueError, match=list(options)[-1]):
        Match("adventure", options)


def test_a_red_obstacle_is_told_as_happening_and_as_bad_news(journey):
    drawn, _ = journey("obstacle").play("mc", "draw", "2H")
    assert story([drawn]) == ["The 2 of hearts is red: Bo’s obstacle happens."]
    assert ADVENTURE.tell(drawn).tone == "bad"


def test_each_draw_is_offered_with_what_red_and_black_will_bring(journey):
    def stakes(script):
        draws = [offer for offer in offered(script, "mc") if offer.move.type == "draw"]
        return [(offer.outcome.red, offer.outcome.black) for offer in draws]

    assert stakes(journey()) == [("works", "fails"), ("arrives", "fails")]
    assert stakes(journey(legs=2)) == [("works", "fails")]
    assert stakes(journey(legs=1)) == [("arrives", "fails")]
    assert stakes(journey("obstacle")) == [("happens", "fizzles")]


def test_a_proposal_or_a_newcomer_does_not_spoil_the_mcs_tap(journey):
    script = journey()
    tap = offered(script, "mc")[0].move
    script.play("ann", "propose", text="A bus.")
    script.play("di", "join", role="force")
    script.play("mc", "draw", "2H", prompt=tap.prompt)
    assert script.refuse("mc", "draw", prompt=tap.prompt).code == "stale"


def test_the_credits_say_how_it_ended_and_who_did_what():
    script = Script("adventure")
    events = [
        *script.play("mc", "join", role="mc"),
        *script.play("ann", "join", role="adventurer"),
        *script.play("bo", "join", role="force"),
        *script.play("ann", "begin", origin="Leeds", destination="Petra"),
        *script.play("mc", "draw", "2S"),
        *script.play("bo", "describe"),
    ]
    for card in ("2H", "3H", "4H", "4S"):
        events += script.play("mc", "draw", card)
    events += script.play("mc", "draw", "KH", final=True)
    credits = ADVENTURE.credits(events)
    assert [plainly(line, NAMES) for credit in credits for line in credit.lines] == [
        "From Leeds to Petra",
        "Reached on the king of hearts, with 46 cards to spare",
        "Best run of attempts: 2 of hearts, 4 of hearts and king of hearts",
        "Ann, who made 4 attempts and pulled off 3",
        "Bo, who told of 1 failure and raised 2 obstacles (1 struck)",
        "Mo",
    ]


@pytest.mark.parametrize(
    ("achieved", "line"),
    [
        (True, "Reached, on the word of the MC"),
        (False, "Left unfinished, with 51 cards in the pack"),
    ],
)
def test_the_credits_go_by_the_mc_who_ends_the_game_early(journey, achieved, line):
    script = journey()
    events = [*script.play("mc", "draw", "2H"), *script.play("mc", "end", achieved=achieved)]
    assert [plainly(words) for words in ADVENTURE.credits(events)[0].lines] == [line]


def test_the_credits_name_people_only_in_the_roles_in_which_they_took_part():
    script = Script("adventure")
    events = [
        *script.play("mc", "join", role="mc"),
        *script.play("bo", "join", role="adventurer"),
        *script.play("cy", "join", role="force"),
        *script.play("bo", "begin", origin="Leeds", destination="Petra"),
        *script.play("cy", "leave"),
        *script.play("bo", "take_role", role="force"),
        *script.play("ann", "join", role="adventurer"),
        *script.play("mc", "draw", "2H"),
        *script.play("ann", "take_role", role="force"),
    ]
    _journey, *people = ADVENTURE.credits(events)
    assert [[plainly(line, NAMES) for line in credit.lines] for credit in people] == [
        ["Ann, who made 1 attempt and pulled off 1"],
        ["Bo"],
        ["Mo"],
    ]
