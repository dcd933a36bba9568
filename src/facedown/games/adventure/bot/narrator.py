"""The stand-in MC: it turns a card for whatever is proposed, and tells what came of it.

Its notes hold `said`, the remarks that it makes only once, and `next`, the lines that it has
ready for either colour of the card numbered there.
"""

from collections.abc import Iterator

from facedown.engine.improv.scene import Hint, Notes, Step
from facedown.games.adventure.bot import lines
from facedown.games.adventure.bot.ideas import JourneyScene, en_route, next_leg
from facedown.games.adventure.moves import Draw
from facedown.games.adventure.rules import guards


def step(scene: JourneyScene) -> Step | None:
    return _tell_result(scene) or _remark(scene) or _turn_card(scene)


def _tell_result(scene: JourneyScene) -> Step | None:
    view, ready = scene.view, scene.notes.get("next")
    if not ready or ready["card"] != len(view.drawn):
        return None
    if view.proposal is not None:  # Someone has spoken since, so it would be out of order.
        return None
    line = ready["red" if view.drawn[-1].red else "black"]
    return Step(say=line, notes={**scene.notes, "next": None}) if line else None


def _remark(scene: JourneyScene) -> Step | None:
    said = scene.notes.get("said", [])
    for topic, line in lines.remarks(scene, said):
        notes = {**scene.notes, "said": [*said, topic]}
        return (
            Step(hint=line, notes=notes) if isinstance(line, Hint) else Step(say=line, notes=notes)
        )
    return None


def _turn_card(scene: JourneyScene) -> Step | None:
    view = scene.view
    if view.proposal is None or guards.against_draw(view):
        return None
    unwritten = not view.proposal
    ready = scene.notes.get("next")
    if unwritten and not (ready and ready["card"] == len(view.drawn) + 1):
        return _embroider(scene)
    final = view.on_last_leg and not guards.against_final(view)
    notes = None if unwritten else _ready(scene, *_outcomes(scene, view.proposal))
    return Step(move=Draw(final=final), notes=notes)


def _embroider(scene: JourneyScene) -> Step:
    """Supply the details for a speaker who only tapped, so that there is still a story."""
    view = scene.view
    if view.phase == "obstacle":
        obstacle = scene.picker.draw(scene.picker.pack.obstacles)
        notes = _ready(scene, obstacle.happens, obstacle.fizzles)
        return Step(say=en_route(obstacle.threat, view), notes=notes)
    assert view.speaker is not None
    leg = next_leg(scene)
    plan = f"{scene.names[view.speaker]} has a plan: “{en_route(leg.attempt, view)}”"
    return Step(say=plan, notes=_ready(scene, leg.success, ""))


def _outcomes(scene: JourneyScene, proposal: str) -> tuple[str, str]:
    """What to say on red and on black: the pack's own lines if the proposal came from it."""
    for spoken, red, black in _scripted(scene):
        opening = spoken.partition("{")[0]  # Cheap to compare, which filling in is not.
        if proposal.startswith(opening) and proposal == en_route(spoken, scene.view):
            return red, black
    draw = scene.picker.draw
    if scene.view.phase == "obstacle":
        return draw(lines.HAPPENS), draw(lines.FIZZLES)
    return draw(lines.WORKS), ""


def _scripted(scene: JourneyScene) -> Iterator[tuple[str, str, str]]:
    pack = scene.picker.pack
    if scene.view.phase == "obstacle":
        return ((entry.threat, entry.happens, entry.fizzles) for entry in pack.obstacles)
    # A failed attempt is for a Force to describe.
    return ((leg.attempt, leg.success, "") for leg in pack.legs)


def _ready(scene: JourneyScene, red: str, black: str) -> Notes:
    view = scene.view
    lines = {
        "card": len(view.drawn) + 1,
        "red": en_route(red, view),
        "black": en_route(black, view),
    }
    return {**scene.notes, "next": lines}
