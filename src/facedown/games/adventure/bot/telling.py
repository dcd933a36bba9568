"""What the stand-in MC tells of a card, and of the journey's end. Both follow the cards."""

from facedown.engine.frozen import replace
from facedown.engine.improv.cue import Outcome
from facedown.engine.improv.packs.journey import Errand
from facedown.engine.improv.planning import attempts, results
from facedown.engine.improv.planning.consequences import CLOCK
from facedown.engine.improv.planning.memory import Trial
from facedown.engine.improv.planning.tale import joined, paragraphs
from facedown.engine.improv.scene import Step
from facedown.games.adventure.bot import lines
from facedown.games.adventure.bot.trip import Trip, known_as, mentions, spaced
from facedown.games.adventure.rules.rotation import forces
from facedown.games.adventure.rules.stakes import SETBACKS

LONGEST_HEARD = 240
_SHORTEST_NAME = 4
"""Shorter words of a destination, such as “the”, do not name it."""


def result(trip: Trip) -> Step:
    view, trial = trip.scene.view, trip.memory.trial
    assert trial is not None
    card, attempt, speaker = view.results[-1], trial.attempt or "", trial.seat
    outcome: Outcome = "no" if card in SETBACKS else "yes"
    trial.seat, trial.attempt = view.adventurer or speaker, None
    trial.final = view.phase == "over"
    if card == "fails" and not trial.final:
        _leave_to_the_force(trip, trial)
    own = _in_their_words(trip, attempt, trip.name(speaker)) if trial.own else ""
    # Whoever has the next job is the first to say what they want.
    cast = [*forces(view.roles), *([view.force] if view.force and view.force != view.mc else [])]
    step = results.tell_result(trip, outcome, cast, own)
    # A voice is not told an attempt that claims more than the card gave.
    if step.cue and attempt and (card != "works" or not _claims_to_arrive(trip, attempt)):
        return replace(step, cue=replace(step.cue, attempt=attempt))
    return step


def ending(trip: Trip) -> Step:
    view, plot, opening = trip.scene.view, trip.memory.plot, trip.opening
    if isinstance(opening, Errand) and opening.late and trip.memory.is_full(CLOCK):
        plot.triumph = opening.late
    known = known_as(trip.pack, trip.route.destination)
    arrival = known.arrival if known else trip.picker.draw(trip.lines("arrival"))
    plot.triumph = paragraphs(arrival, plot.triumph)
    plot.defeat = paragraphs(trip.picker.draw(trip.lines(lines.miss(view))), plot.defeat)
    trip.memory.trial = None
    return results.tell_ending(trip, achieved=view.winner == "adventurer")


def _leave_to_the_force(trip: Trip, trial: Trial) -> None:
    """It has been described. What the scene would take is taken only if the pack's was told."""
    scene = trip.scene
    bots = (notes for seat, notes in scene.all_notes.items() if seat not in scene.people)
    if trial.if_lost and not any(notes.get("described") == trial.number for notes in bots):
        trial.if_lost = ()
    trial.failure = ""


def _in_their_words(trip: Trip, attempt: str, who: str) -> str:
    view = trip.scene.view
    card = view.results[-1]
    if card in ("happens", "fizzles"):
        named = _pin_names(trip, attempt, who) if card == "happens" else ""
        return joined(quoted(trip, attempt), trip.line(card), named)
    if card == "arrives":
        return attempts.echo(trip, attempt)
    if card == "fails":
        last = trip.line("last_failure") if view.phase == "over" else ""
        return last or _pin_names(trip, attempt, who)
    named = _pin_names(trip, attempt, who)
    if _claims_to_arrive(trip, attempt):
        short = trip.fresh(trip.lines("falls_short")) or trip.line("falls_short")
        return joined(quoted(trip, attempt), short, named)
    return joined(attempts.echo(trip, attempt), trip.line("leg_made"), named)


def _pin_names(trip: Trip, attempt: str, who: str) -> str:
    trip.memory.plot.place = f"{trip.route.origin}, {trip.route.destination}"  # They are no news.
    won = trip.scene.view.results[-1] != "fails"
    return attempts.pin_what_is_named(trip, attempt, who, won=won)


def quoted(trip: Trip, attempt: str) -> str:
    text = " ".join(attempt.split())
    if not text or len(text) > LONGEST_HEARD:
        return ""
    stop = "." if text[-1].isalnum() else ""
    return trip.word(trip.lines("quote")[0], attempt=text + stop)


def _claims_to_arrive(trip: Trip, attempt: str) -> bool:
    typed = trip.route.destination
    known, words = known_as(trip.pack, typed), spaced(typed).split()
    names = [word for word in words if len(word) >= _SHORTEST_NAME] or words[-1:]
    return mentions(spaced(attempt), [*names, *(known.words if known else ()), *trip.pack.arriving])
