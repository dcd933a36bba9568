"""The stand-in for any role. It has no tactics to weigh: the cards decide everything."""

from facedown.engine.improv.scene import Step
from facedown.games.adventure.bot import narrator
from facedown.games.adventure.bot.ideas import JourneyScene, idea
from facedown.games.adventure.moves import Begin, Describe, Propose
from facedown.games.adventure.rules import guards


def stand_in(scene: JourneyScene) -> Step | None:
    view = scene.view
    if view.seat == view.mc and (step := narrator.step(scene)):
        return step
    if view.to_say is None or view.proposal is not None:
        return None
    if view.phase == "setup":
        return None if guards.against_begin(view) else _set_out(scene)
    text = idea(scene, view.to_say).parts["text"]
    return Step(move=Describe(text=text) if view.phase == "failure" else Propose(text=text))


def _set_out(scene: JourneyScene) -> Step:
    pack, draw = scene.picker.pack, scene.picker.draw
    return Step(move=Begin(origin=draw(pack.origins), destination=draw(pack.destinations).name))
