"""The stand-in MC, with a pack of format 1: it turns each card, and tells what came of it.

Its notes hold `said`, the remarks that it makes only once, and `next`, the lines that it has
ready for either colour of the card numbered there.
"""

from collections.abc import Container, Iterator

from facedown.engine.improv.picker import fill
from facedown.engine.improv.planning.tale import joined, lines_of
from facedown.engine.improv.scene import Notes, Step
from facedown.games.adventure.bot import lines
from facedown.games.adventure.bot.ideas import en_route, next_leg
from facedown.games.adventure.bot.trip import JourneyScene, known_as
from facedown.games.adventure.moves import Draw
from facedown.games.adventure.rules import guards


def step(scene: JourneyScene) -> Step | None:
    return tell_result(scene) or _remark(scene) or lines.hint(scene) or _turn_card(scene)


def tell_result(scene: JourneyScene) -> Step | None:
    view, ready = scene.view, scene.notes.get("next")
    if not ready or ready["card"] != len(view.drawn):
        return None
    if view.proposal is not None:  # Someone has spoken since, so it would be out of order.
        return None
    line = ready["red" if view.drawn[-1].red else "black"]
    return Step(say=line, notes={**scene.notes, "next": None}) if line else None


def _remark(scene: JourneyScene) -> Step | None:
    said = scene.notes.get("said", [])
    for topic, line in _remarks(scene, said):
        return Step(say=line, notes={**scene.notes, "said": [*said, topic]})
    return None


def _remarks(scene: JourneyScene, said: Container[str]) -> Iterator[tuple[str, str]]:
    """The topics that are ripe and not yet said, each with its line."""
    view = scene.view
    if view.phase == "over":
        # A stand-in that was not there for the journey has no last word on it.
        if view.winner and scene.notes and "ending" not in said:
            yield "ending", en_route(_ending(scene), view)
    elif view.route and not view.drawn and "opening" not in said:
        yield "opening", lines.distance(scene)
    elif view.phase == "attempt" and view.successes and view.speaker and view.proposal is None:
        if view.legs_to_go == 1 and "last leg" not in said:
            yield "last leg", en_route(_line(scene, "last_leg"), view)
        if 1 < view.legs_to_go == view.legs // 2 and "halfway" not in said:
            yield "halfway", lines.halfway(scene)


def _ending(scene: JourneyScene) -> str:
    view = scene.view
    assert view.route is not None
    if view.winner == "adventurer":
        known = known_as(scene.picker.pack, view.route.destination)
        return known.arrival if known else _line(scene, "arrival")
    # After a last attempt that fails, the game ends before any Force can say so.
    failed = _line(scene, "last_failure") if view.results[-1] == "fails" else ""
    return joined(failed, _line(scene, lines.miss(view)))


def _line(scene: JourneyScene, name: str) -> str:
    return scene.picker.draw(lines_of(scene, name))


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
    blanks = {"who": scene.names[view.speaker], "attempt": en_route(leg.attempt, view)}
    plan = fill(lines_of(scene, "plan")[0], blanks)
    return Step(say=plan, notes=_ready(scene, leg.success, ""))


def _outcomes(scene: JourneyScene, proposal: str) -> tuple[str, str]:
    """What to say on red and on black: the pack's own lines if the proposal came from it."""
    for spoken, red, black in _scripted(scene):
        opening = spoken.partition("{")[0]  # Cheap to compare, which filling in is not.
        if proposal.startswith(opening) and proposal == en_route(spoken, scene.view):
            return red, black
    if scene.view.phase == "obstacle":
        return _line(scene, "happens"), _line(scene, "fizzles")
    return _line(scene, "leg_made"), ""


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
