"""Something to say, from the pack, for whoever must speak: a person or a stand-in."""

from facedown.engine.improv.packs.journey import Leg
from facedown.engine.improv.picker import fill
from facedown.engine.improv.scene import Idea
from facedown.games.adventure.bot import pitches
from facedown.games.adventure.bot.trip import JourneyScene, Trip
from facedown.games.adventure.view import AdventureView

_STAGES = ("start", "middle", "end")


def idea_kinds(view: AdventureView) -> tuple[str, ...]:
    return (view.to_say,) if view.to_say else ()


def idea(scene: JourneyScene, kind: str) -> Idea:
    pack, draw = scene.picker.pack, scene.picker.draw
    match kind:
        case "destination":
            return Idea(kind=kind, parts={"destination": draw(pack.destinations).name})
        case "failure" if pack.scenes:
            text = pitches.failure(Trip(scene), scene.view.seat or "")
            return Idea(kind=kind, parts={"text": text})
        case _ if pack.scenes:
            pitch = pitches.pitch(Trip(scene), scene.view.seat or "")
            notes = {**scene.notes, "pitch": pitch.noted()}
            return Idea(kind=kind, parts={"text": pitch.text}, notes=notes)
        case "attempt":
            text = next_leg(scene).attempt
        case "failure":
            text = draw(pack.failures)
        case _:
            text = draw(pack.obstacles).threat
    return Idea(kind=kind, parts={"text": en_route(text, scene.view)})


def next_leg(scene: JourneyScene) -> Leg:
    """A leg that suits how far the Adventurer has come.

    Each stage lasts in proportion to its share of the pack, so that none is used up early.
    """
    view, legs = scene.view, scene.picker.pack.legs
    stages = sorted((leg.stage for leg in legs), key=_STAGES.index)
    progress = min(view.successes / max(view.legs - 1, 1), 1)
    stage = stages[round(progress * (len(stages) - 1))]
    return scene.picker.draw([leg for leg in legs if leg.stage == stage])


def en_route(text: str, view: AdventureView) -> str:
    """The text with this journey's places filled in."""
    if view.route is None or "{" not in text:
        return text
    return fill(text, {"origin": view.route.origin, "destination": view.route.destination})
