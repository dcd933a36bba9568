"""The stand-in MC, with a pack of format 2: it turns the cards, and keeps the planner's story.

Besides the planner's memory, its notes hold the journey's `regions` and `acts`, the words of the
`latest` attempt, the details that it has `supplied`, and the remarks that it has `said`.
"""

from facedown.engine.frozen import replace
from facedown.engine.improv.planning import planner
from facedown.engine.improv.planning.memory import Trial
from facedown.engine.improv.planning.tale import ACTS, joined, paragraphs
from facedown.engine.improv.scene import Notes, Step
from facedown.games.adventure.bot import lines, plain_narrator, telling
from facedown.games.adventure.bot.pitches import Pitch, pitch
from facedown.games.adventure.bot.trip import JourneyScene, Trip, act_after, spaced
from facedown.games.adventure.moves import Draw
from facedown.games.adventure.rules import guards

_DRAW, _FINAL_DRAW = Draw(), Draw(final=True)


def step(scene: JourneyScene) -> Step | None:
    view, notes = scene.view, scene.notes
    if view.route is None:
        return lines.hint(scene)
    if "act" not in notes:
        # One that takes over, or that was telling it from a pack of format 1, has no story yet.
        if view.phase != "over":
            return plain_narrator.tell_result(scene) or _open(Trip(scene))
        return plain_narrator.step(scene)
    if notes["offered"] and (taken := planner.interlude(Trip(scene))):
        return taken  # Only this step is told which way was chosen.
    if view.phase == "failure":
        return lines.hint(scene)
    trial = notes["trial"]
    if trial and trial["number"] == len(view.drawn) and not trial.get("told"):
        return telling.result(Trip(scene))
    if view.phase == "over":
        return telling.ending(Trip(scene)) if view.winner and not notes["ending"] else None
    if view.proposal is None:
        return _between(scene) or lines.hint(scene)
    # A person may speak before the MC has had its say. A bot waits.
    return (view.speaker in scene.people and _between(scene)) or _turn_card(scene)


def _open(trip: Trip) -> Step:
    view = trip.scene.view
    text = planner.open_story(trip, planner.pick_opening(trip))
    trip.memory.act, trip.memory.plot.finale = trip.act_due, None  # It can do without one.
    if view.drawn:
        text = joined(trip.line("joined_late"), text)
    else:
        text = paragraphs(f"({lines.distance(trip.scene)})", text)
    step = trip.tell(text, trip.cue("opening"))
    return replace(step, notes=trip.notes(regions=list(trip.regions), acts=trip.acts, next=None))


def _between(scene: JourneyScene) -> Step | None:
    """What comes between an obstacle and the next attempt: an entrance, a turn or a new act."""
    view, notes = scene.view, scene.notes
    if view.phase != "attempt" or not view.drawn:
        return None
    said, acts, legs = notes.get("said", []), notes.get("acts", ACTS), view.legs
    last_leg = view.successes + 1 >= legs and view.proposal is None and "last leg" not in said
    new_act = notes["act"] < act_after(view.successes, legs, acts)
    met, an_act = len(notes["bonds"]), view.options.pack // acts
    if not (
        last_leg or new_act or planner.is_entrance_due(met, notes["beats"], an_act, scene.length)
    ):
        return None  # Most moments need no more thought than this.
    trip = Trip(scene)
    act = trip.memory.act
    if step := planner.interlude(trip):
        if act < trip.memory.act == trip.acts:
            texts = {region.id: region.text for region in trip.pack.regions}
            country = next(filter(None, map(texts.get, trip.regions)), "")
            return replace(step, say=paragraphs(trip.word(country), step.say))
        return step
    if last_leg:
        step = trip.tell(trip.line("last_leg"))
        return replace(step, notes=trip.notes(said=[*said, "last leg"]))
    return Step(notes=trip.notes(acts=trip.acts)) if new_act and trip.memory.act != act else None


def _turn_card(scene: JourneyScene) -> Step | None:
    view, notes = scene.view, scene.notes
    if guards.against_draw(view):
        return None
    assert view.speaker is not None
    assert view.proposal is not None
    card, pitched = len(view.drawn) + 1, scene.all_notes.get(view.speaker, {}).get("pitch", {})
    if not view.proposal:
        pitched = notes.get("supplied", {})
        if not _is_for(pitched, card, view.speaker):
            return _supply(Trip(scene), view.speaker)
    elif not _is_for(pitched, card, view.speaker) or (
        # A model may have reworded a bot's. A person may have left their idea unused.
        view.speaker in scene.people and spaced(pitched["text"]) != spaced(view.proposal)
    ):
        is_obstacle = view.phase == "obstacle"
        own = Trial(view.speaker, card, perilous=is_obstacle, own=True, attempt=view.proposal)
        pitched = Pitch(view.proposal, own, notes["spent"]).noted()
    heard = {"trial": pitched["trial"], "spent": pitched["spent"], "remark": None}
    if view.phase == "attempt":
        heard["latest"] = pitched["text"][: telling.LONGEST_HEARD]
    final = view.on_last_leg and not guards.against_final(view)
    return Step(move=_FINAL_DRAW if final else _DRAW, notes={**notes, **heard})


def _is_for(pitched: Notes, card: int, seat: str) -> bool:
    trial = pitched.get("trial", {})
    return (trial.get("number"), trial.get("seat")) == (card, seat)


def _supply(trip: Trip, seat: str) -> Step:
    """The details, for a speaker who only tapped, so that there is still a story."""
    supplied, who = pitch(trip, seat), trip.name(seat)
    text = supplied.text
    if not supplied.trial.perilous:
        text = trip.word(trip.lines("plan")[0], who=who, attempt=text)
    notes = {**trip.scene.notes, "supplied": supplied.noted(), "remark": None}
    return Step(say=text, notes=notes, cue=trip.cue("situation", who))
