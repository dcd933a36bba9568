"""The stand-in for any role. It has no tactics to weigh: the cards decide everything."""

from facedown.engine.base import Seat
from facedown.engine.improv.cue import Cue
from facedown.engine.improv.planning.tale import joined
from facedown.engine.improv.scene import Step
from facedown.engine.text import MAX_POST
from facedown.games.adventure.bot import narrator, pitches, plain_narrator, telling
from facedown.games.adventure.bot.ideas import idea
from facedown.games.adventure.bot.trip import JourneyScene, Trip
from facedown.games.adventure.moves import Begin, Describe, Propose
from facedown.games.adventure.rules import guards


def stand_in(scene: JourneyScene) -> Step | None:
    view, is_plotted = scene.view, bool(scene.picker.pack.scenes)
    narrate = narrator.step if is_plotted else plain_narrator.step
    if view.seat == view.mc and (step := narrate(scene)):
        return step
    if view.to_say is None or view.proposal is not None:
        return None
    if view.phase == "setup":
        return None if guards.against_begin(view) else _set_out(scene)
    if is_plotted:
        return _describe(scene) if view.phase == "failure" else _propose(scene)
    text = idea(scene, view.to_say).parts["text"]
    return Step(move=Describe(text=text) if view.phase == "failure" else Propose(text=text))


def _set_out(scene: JourneyScene) -> Step:
    pack, draw = scene.picker.pack, scene.picker.draw
    return Step(move=Begin(origin=draw(pack.origins), destination=draw(pack.destinations).name))


def _propose(scene: JourneyScene) -> Step:
    view, trip = scene.view, Trip(scene)
    assert view.seat is not None
    pitch, who = pitches.pitch(trip, view.seat), trip.name(view.adventurer or "")
    cue = Cue(moment="situation", who=who, manner=_manner(trip, view.seat))
    notes = {**scene.notes, "pitch": pitch.noted()}
    return Step(move=Propose(text=pitch.text), notes=notes, cue=cue)


def _describe(scene: JourneyScene) -> Step:
    view, card = scene.view, len(scene.view.drawn)
    assert view.seat is not None
    trial = scene.all_notes.get(view.mc or "", {}).get("trial") or {}
    trial = trial if trial.get("number") == card else {}
    text, attempt, manner = trial.get("failure", ""), trial.get("attempt") or "", ""
    if not text or "{" in text:  # Most scenes' own failures need no more than saying.
        trip = Trip(scene)
        text = joined(telling.quoted(trip, attempt), pitches.failure(trip, view.seat))
        manner = _manner(trip, view.seat)
    who = scene.names.get(view.adventurer or "", "")
    return Step(
        move=Describe(text=text[:MAX_POST]),
        notes={**scene.notes, "described": card},
        cue=Cue(moment="result", who=who, attempt=attempt, outcome="no", manner=manner),
    )


def _manner(trip: Trip, seat: Seat) -> str:
    force = trip.force(seat)
    return f"{force.manner}; {force.wants}" if force else ""
