"""Joining, leaving and handing over, in each phase of a journey."""

import pytest

PHASES = ["setup", "attempt", "failure", "obstacle"]


def progress(script):
    return [script.see(key) for key in ("phase", "cards_left", "successes", "title")]


@pytest.mark.parametrize("phase", PHASES)
def test_a_leaving_forces_turn_goes_to_the_next_and_at_last_to_the_mc(journey, phase):
    script = journey(phase)
    before = progress(script)
    script.play("bo", "leave")
    assert script.see("force") == "cy"
    script.play("cy", "leave")
    assert (script.see("force"), progress(script)) == ("mc", before)


def test_the_turn_stays_put_when_another_force_leaves(journey):
    script = journey("obstacle", forces="bo cy di")
    script.play("bo", "propose", text="Geese.")
    script.play("cy", "leave")
    assert (script.see("force"), script.see("proposal")) == ("bo", "Geese.")


@pytest.mark.parametrize(
    ("phase", "speaker", "awaited"), [("attempt", "ann", []), ("obstacle", "bo", ["cy"])]
)
def test_a_proposal_leaves_with_its_speaker(journey, phase, speaker, awaited):
    script = journey(phase)
    script.play(speaker, "propose", text="A bus.")
    script.play(speaker, "leave")
    assert (script.see("proposal"), script.see("waiting_on")) == (None, awaited)


def test_an_attempt_in_writing_outlasts_the_next_force_and_the_mc(journey):
    script = journey()
    script.play("ann", "propose", text="A bus.")
    script.play("bo", "leave")
    script.play("mc", "leave")
    assert script.see("waiting_on") == []
    script.play("cy", "take_role", role="mc")
    assert (script.see("proposal"), script.see("waiting_on")) == ("A bus.", ["cy"])


def test_the_first_force_to_join_takes_over_the_mcs_job(journey):
    script = journey("obstacle", forces="")
    script.play("mc", "propose", text="Geese.")
    script.play("bo", "join", role="force")
    assert (script.see("proposal"), script.see("waiting_on")) == (None, ["bo"])


def test_there_is_no_attempt_without_an_adventurer(journey):
    script = journey()
    script.play("ann", "leave")
    assert script.refuse("mc", "draw").code == "no_adventurer"


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize(("holder", "role"), [("ann", "adventurer"), ("mc", "mc")])
def test_a_vacant_role_is_taken_up_where_the_journey_stands(journey, phase, holder, role):
    script = journey(phase)
    before = progress(script)
    script.play(holder, "leave")
    script.play("bo", "take_role", role=role)
    assert (script.see(role), script.see("force"), progress(script)) == ("bo", "cy", before)


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize(("holder", "role"), [("ann", "adventurer"), ("mc", "mc")])
def test_whoever_hands_a_role_to_the_only_force_takes_their_turn(journey, phase, holder, role):
    script = journey(phase, forces="bo")
    before = progress(script)
    script.play(holder, "hand_over", to="bo")
    assert (script.see(role), script.see("force"), progress(script)) == ("bo", holder, before)
