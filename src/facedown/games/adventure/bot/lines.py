"""What the stand-in MC says in its own words: the state of the race, and the ending."""

from collections.abc import Container, Iterator

from facedown.engine.improv.scene import Hint
from facedown.games.adventure.bot.ideas import JourneyScene, en_route
from facedown.games.adventure.odds import chance_from_here

# For attempts and obstacles of a person's own invention, about which the pack knows nothing.
WORKS = (
    "It goes just as you hoped, and {destination} is a little nearer.",
    "Nobody is more surprised than you when it works.",
    "It takes longer than you would like, but it works.",
    "A passer-by bets against you, and pays up with good grace.",
    "It works so neatly that you wish someone from {origin} had seen it.",
    "There is one bad moment in the middle. Then you are through, and moving.",
    "It works. You add it to the list of things that nobody will believe.",
    "Luck is with you, and the miles go by.",
)
HAPPENS = (
    "And so it happens, at the worst possible moment.",
    "You see it coming, which is no help at all.",
    "It is every bit as bad as it sounded. You will need a new plan.",
    "There is no way round it. For now, {destination} must wait.",
)
FIZZLES = (
    "It comes to nothing, and you never learn how close it was.",
    "It misses you by a minute.",
    "For a moment it looks bad. Then the way is clear again.",
    "It happens to somebody else, going the other way.",
)


def remarks(scene: JourneyScene, said: Container[str]) -> Iterator[tuple[str, str | Hint]]:
    """The topics that are ripe and not yet said, each with its line or its hint."""
    view = scene.view
    if view.phase == "over":
        # A stand-in that was not there for the journey has no last word on it.
        if view.winner and scene.notes and "ending" not in said:
            yield "ending", _ending(scene)
        return
    legs = view.legs
    if view.route and not view.drawn and "opening" not in said:
        yield "opening", _opening(scene, legs)
    if view.proposal is not None or view.speaker is None:
        return
    if view.speaker in scene.people and (topic := f"{view.phase} {view.speaker}") not in said:
        yield topic, Hint(id=view.phase, seat=view.speaker if len(scene.people) > 1 else None)
    if view.phase == "attempt" and view.successes:
        yield from _milestones(scene, legs, said)


def _opening(scene: JourneyScene, legs: int) -> str:
    way = f"{legs} legs" if legs > 1 else "one leg"
    line = (
        f"It is {way} from {{origin}} to {{destination}}, and every attempt that works is a leg. "
        f"There are {scene.view.cards_left} cards. When they are gone, so is your chance."
    )
    return en_route(line, scene.view)


def _milestones(scene: JourneyScene, legs: int, said: Container[str]) -> Iterator[tuple[str, str]]:
    view = scene.view
    to_go = legs - view.successes
    if to_go == 1 and "last leg" not in said:
        yield "last leg", en_route("{destination} is in sight. One more leg will do it.", view)
    if to_go > 1 and to_go == legs // 2 and "halfway" not in said:
        chance = chance_from_here(view, legs)
        mood = "You are making good time." if chance > 0.5 else "You will have to hurry."
        yield "halfway", f"That is half the way, with {view.cards_left} cards left. {mood}"


def _ending(scene: JourneyScene) -> str:
    view = scene.view
    assert view.route is not None
    if view.winner == "adventurer":
        wanted = view.route.destination.casefold()
        known = (d.arrival for d in scene.picker.pack.destinations if d.name.casefold() == wanted)
        line = next(known, "You put down your bag at last. This is {destination}, and you made it.")
    elif view.legs_to_go <= 2:
        line = (
            "Your time runs out with {destination} just over the next hill. You sit on your bag "
            "and watch its lights come on. Next time, you will set out a day sooner."
        )
    else:
        line = (
            "Your time runs out a long way from {destination}. But it is a long way from {origin} "
            "too, and the people here are kind. You send a postcard, and stay for supper."
        )
    if view.results[-1] == "fails":  # The game ended before any Force could say so.
        line = f"It does not work, and there is no trying again. {line}"
    return en_route(line, view)
