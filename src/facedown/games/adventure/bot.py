"""The stand-in for any role. It has no tactics to weigh: the cards decide everything."""

from facedown.engine.improv import Step
from facedown.games.adventure import narrator
from facedown.games.adventure.ideas import JourneyScene, idea, idea_kinds
from facedown.games.adventure.moves import Begin, Describe, Propose


def stand_in(scene: JourneyScene) -> Step | None:
    view = scene.view
    if view.seat == view.mc and (step := narrator.step(scene)):
        return step
    if view.seat == view.speaker and view.proposal is None:
        return _speak(scene)
    return None


def _speak(scene: JourneyScene) -> Step | None:
    for offer in scene.offers:
        if isinstance(offer.move, Begin | Describe | Propose):
            [kind] = idea_kinds(scene.view)
            words = dict(idea(scene, kind).parts)
            if isinstance(offer.move, Begin):
                words["origin"] = scene.prompter.draw(scene.prompter.pack.origins)
            return Step(move=offer.move.model_copy(update=words))
    return None
