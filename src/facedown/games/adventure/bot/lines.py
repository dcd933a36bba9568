"""What the stand-in MC says of the cards and the rules, whatever the pack."""

from facedown.engine.improv.scene import Hint, Step
from facedown.engine.words import _, ngettext, plainly
from facedown.games.adventure.bot.trip import JourneyScene
from facedown.games.adventure.odds import chance_from_here
from facedown.games.adventure.view import AdventureView


def hint(scene: JourneyScene) -> Step | None:
    """For each person, the first time that they must speak in a phase."""
    view, speaker = scene.view, scene.view.speaker
    if view.proposal is not None or speaker not in scene.people:
        return None
    said, topic = scene.notes.get("said", []), f"{view.phase} {speaker}"
    if topic in said:
        return None
    hint = Hint(id=view.phase, seat=speaker if len(scene.people) > 1 else None)
    return Step(hint=hint, notes={**scene.notes, "said": [*said, topic]})


def distance(scene: JourneyScene) -> str:
    view = scene.view
    assert view.route is not None
    message = ngettext(
        "It is one leg from {origin} to {destination}, and every attempt that works is a leg. "
        "There are {cards} cards. When they are gone, so is your chance.",
        "It is {n} legs from {origin} to {destination}, and every attempt that works is a leg. "
        "There are {cards} cards. When they are gone, so is your chance.",
        view.legs,
        origin=view.route.origin,
        destination=view.route.destination,
        cards=view.cards_left,
    )
    return plainly(message, language=scene.language)


def halfway(scene: JourneyScene) -> str:
    view, n = scene.view, scene.view.cards_left
    if chance_from_here(view, view.legs) > 0.5:
        message = _("That is half the way, with {n} cards left. You are making good time.", n=n)
    else:
        message = _("That is half the way, with {n} cards left. You will have to hurry.", n=n)
    return plainly(message, language=scene.language)


def miss(view: AdventureView) -> str:
    """Which stock line tells how far short the journey fell."""
    return "near_miss" if view.legs_to_go <= 2 else "far_miss"
