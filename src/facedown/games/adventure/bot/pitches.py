"""The next attempt, obstacle or failure from a pack of format 2, for whoever must speak.

The speaker keeps a `Pitch` in their notes, from which the MC learns which scene it was.
"""

from collections.abc import Sequence, Set
from typing import Any

import msgspec
from msgspec import Struct

from facedown.engine.base import Seat
from facedown.engine.improv.packs.index import Candidate
from facedown.engine.improv.packs.storylet import Storylet, named_by
from facedown.engine.improv.planning import choosing, planner
from facedown.engine.improv.planning.memory import Trial
from facedown.games.adventure.bot.trip import Trip, spaced

_HANDFUL = 10


class Pitch(Struct):
    text: str
    trial: Trial
    spent: list[str]

    def noted(self) -> Any:
        return msgspec.to_builtins(self)


def pitch(trip: Trip, seat: Seat) -> Pitch:
    view = trip.scene.view
    script, scene = _choose(trip, seat)
    trip.picker.take(scene.situation)
    cast = planner.cast_for(trip, scene, {})
    trial = Trial(
        seat=seat,
        number=len(view.drawn) + 1,
        success=scene.success,
        failure=scene.failure,
        if_won=scene.if_won,
        if_lost=scene.if_lost,
        cast=cast,
        perilous=view.phase == "obstacle",
        script=script,
    )
    text = trip.word(scene.situation, who=trip.name(view.adventurer or ""), **cast)
    return Pitch(text, trial, trip.memory.spent)


def failure(trip: Trip, seat: Seat) -> str:
    """The scene's own. For a person's attempt, their words and one in this Force's manner."""
    view, trial = trip.scene.view, trip.memory.trial
    if not (trial and trial.number == len(view.drawn)):
        trial = _pitched_to_a_person(trip)
    if trial and trial.failure and not trip.picker.has_seen(trial.failure):
        text = trip.picker.take(trial.failure)
        return trip.word(text, who=trip.name(trial.seat), **trial.cast)
    force = trip.force(seat)
    foil = trip.fresh(force.foils if force else ())
    return foil or trip.word(trip.picker.draw(trip.pack.failures))


def _pitched_to_a_person(trip: Trip) -> Trial | None:
    """A bot Adventurer's latest, at a table whose MC keeps no notes."""
    view, seat = trip.scene.view, trip.scene.view.adventurer or ""
    noted = trip.scene.all_notes.get(seat, {}).get("pitch")
    if noted and seat not in trip.scene.people and noted["trial"]["number"] == len(view.drawn):
        return msgspec.convert(noted["trial"], Trial)
    return None


def _choose(trip: Trip, seat: Seat) -> tuple[int, Storylet]:
    view, memory, picker = trip.scene.view, trip.memory, trip.picker
    true, is_obstacle = choosing.facts(trip), view.phase == "obstacle"
    if trip.opening and is_obstacle and (view.on_last_leg or trip.act_due > memory.act):
        for place, scene in choosing.scripted(trip, true):
            if not picker.has_seen(scene.situation):
                return place, scene
    if trip.opening and view.on_last_leg and not is_obstacle and _has_finale(trip):
        finale = choosing.finale(trip)
        if not picker.has_seen(finale.situation):
            return 0, finale
    contest = "resistance" if is_obstacle else "action"
    suited = _suited(trip, seat, contest)
    for some in (_owed(trip, true, suited), _answering(trip, suited) if is_obstacle else ()):
        if some and (free := choosing.playable(trip, true, some)):
            return 0, picker.chance.choice(free).scene
    # A handful will mostly do, and weighing them all is a tenth of a simulated move.
    handful = picker.chance.choices(suited, k=_HANDFUL) if suited else []
    for some in (handful, suited):
        if free := [one for one in choosing.playable(trip, true, some) if not one.answers]:
            return 0, choosing.by_weight(trip, free, 1)[0]
    return 0, _spare(trip, contest)


def _has_finale(trip: Trip) -> bool:
    return bool((trip.opening and trip.opening.finale) or (trip.shape and trip.shape.finale))


def _suited(trip: Trip, seat: Seat, contest: str) -> list[Candidate]:
    """For the act and the country, and if a Force has a character, in its manner."""
    force, act = trip.force(seat), trip.memory.act if trip.opening else trip.act_due
    settings = [*trip.regions, *[one.id for one in ([force] if force else trip.pack.companions)]]
    suited = trip.index.candidates(trip.shape, act, trip.acts, contest, settings)
    # Where a person is the MC, no opening has given the story a shape or a foe.
    return suited if trip.opening else [one for one in suited if not one.scene.shape]


def _owed(trip: Trip, true: Set[str], suited: Sequence[Candidate]) -> Sequence[Candidate]:
    """The way, the traitor and the players' pins are each promised a scene in an act."""
    memory = trip.memory
    owed = {f"their_{pin.kind}" for pin in trip.theirs if pin.pin not in memory.spent}
    owed.update({memory.way, "traitor"}.intersection(true).difference(["", *memory.spent]))
    if not owed and trip.opening and memory.act == trip.acts - 1:
        # The middle is long, so it comes back to what the journey is for, and to the company.
        errand = true & set(named_by(trip.opening.then, "gain")).difference(memory.spent)
        owed.update(errand or choosing.unseen_ally(trip))
    return [one for one in suited if not owed.isdisjoint(one.requires)] if owed else ()


def _answering(trip: Trip, suited: Sequence[Candidate]) -> Sequence[Candidate]:
    words = set(spaced(trip.scene.notes.get("latest", "")).split())
    return [one for one in suited if one.answers and not words.isdisjoint(one.answers)]


def _spare(trip: Trip, contest: str) -> Storylet:
    """An act that has run out borrows from the middle of the journey, and only then repeats."""
    spare, ends = trip.pack.spare(contest), ((1,), (trip.acts,))
    anywhere = [s for s in spare if not (s.setting or s.shape or s.if_won or s.act in ends)]
    unseen = [scene for scene in anywhere if not trip.picker.has_seen(scene.situation)]
    return trip.picker.chance.choice(unseen or anywhere or spare)
