"""Which scene comes next: one whose needs are met, and for choice one that pays something off."""

from collections.abc import Callable, Iterator, Set

from facedown.engine.improv.consequences import CLOCK
from facedown.engine.improv.fields import PERSONAL, THEIRS
from facedown.engine.improv.parts import Way
from facedown.engine.improv.storylet import Storylet
from facedown.engine.improv.tale import Tale

Fits = Callable[[Storylet], bool]
"""Whether the game would like a scene just now, such as for the stats that a character has left."""

_PAYOFF, _SET_UP, _FITS = 6, 2, 3
"""How many times likelier each is than a plain scene."""


def allies(tale: Tale) -> list[str]:
    return [id for id in tale.memory.bonds if id in tale.held and tale.person(id)]


def facts(tale: Tale) -> set[str]:
    """All that a scene's or a way's `needs` may name, and that is true now."""
    memory = tale.memory
    true = {*tale.held, memory.way, *(f"their_{pin.kind}" for pin in tale.theirs)}
    if allies(tale):
        true.add("ally")
    if not memory.forgiven and tale.person(memory.traitor):
        true.add("traitor")
    if memory.is_full(CLOCK):
        true.add("struck")
    return true


def scripted(tale: Tale, true: Set[str]) -> Iterator[tuple[int, Storylet]]:
    """Those of this act that are still to come in order, each with its place."""
    memory = tale.memory
    for place, scene in enumerate(tale.script[memory.script :], memory.script + 1):
        if scene.act and min(scene.act) > memory.act:
            return
        in_time = not scene.act or memory.act in scene.act
        if in_time and scene.requires <= true and true.isdisjoint(scene.unless):
            yield place, scene


def pool(tale: Tale, true: Set[str]) -> list[Storylet]:
    """The pack's scenes that could be played now, and have not been."""
    memory, shape = tale.memory, tale.shape
    act = shape.acts[min(memory.act, len(shape.acts)) - 1] if shape else None
    where = memory.act, shape.id if shape else "", act.setting if act else ()
    lost = set(memory.gained) - true
    could = true | set(PERSONAL)
    return [
        scene
        for scene in (() if tale.pack.in_order else tale.pack.scenes)
        if scene.requires <= could
        and scene.belongs(*where)
        and true.isdisjoint(scene.barred_by)
        and lost.isdisjoint(scene.barred_by.difference(scene.unless))
        and not tale.picker.has_seen(scene.situation)
    ]


def act_is_over(tale: Tale) -> bool:
    has_room = tale.memory.beats - tale.memory.since < tale.scenes_an_act
    if tale.pack.beats:
        return not has_room
    true = facts(tale)
    if next(scripted(tale, true), None):
        return False
    return not (has_room and any(scene.requires <= true for scene in pool(tale, true)))


def choose(tale: Tale, details: Set[str], fits: Fits) -> tuple[int, Storylet]:
    """A scene of an act that is not over, and its place in the script or else 0."""
    if tale.pack.beats:
        return 0, draw_beat(tale, fits)
    true = facts(tale)
    known = true | details
    due, free = list(scripted(tale, known)), [s for s in pool(tale, true) if s.requires <= known]
    room = tale.scenes_an_act - (tale.memory.beats - tale.memory.since)
    # The story's own scenes close the act, and alternate with others if there is room.
    just_had_one = tale.memory.trial and tale.memory.trial.script
    if due and (not free or room <= len(due) or (room < 2 * len(due) and not just_had_one)):
        return due[0]
    owed = _owed(tale, true)
    free = [scene for scene in free if not owed.isdisjoint(scene.requires)] or free
    weights = [_weight(tale, scene) * (_FITS if fits(scene) else 1) for scene in free]
    (scene,) = tale.picker.chance.choices(free, weights)
    tale.picker.take(scene.situation)
    return 0, scene


def draw_beat(tale: Tale, fits: Fits) -> Storylet:
    """An act with none of its own borrows from the others."""
    picker, act = tale.picker, tale.memory.act
    beats = [beat for beat in tale.pack.beats if beat.act == act] or tale.pack.beats
    for _ in range(2):
        if fits(scene := picker.draw(beats).storylet):
            return scene
        picker.put_back()
    return picker.draw(beats).storylet


def ways_on(tale: Tale) -> list[Way]:
    """Two or three that lead into the present act, or none."""
    true, shape = facts(tale), tale.shape.id if tale.shape else ""
    ways = [
        way
        for way in tale.pack.ways
        if (not way.act or tale.memory.act in way.act)
        and (not way.shape or shape in way.shape)
        and true.issuperset(way.needs)
        and not tale.picker.has_seen(way.text)
    ]
    return tale.picker.chance.sample(ways, min(len(ways), 3)) if ways[1:] else []


def finale(tale: Tale) -> Storylet:
    opening, shape = tale.opening, tale.shape
    if opening is None:
        return Storylet.model_validate(tale.memory.plot.finale)
    if opening.clock and opening.clock.finale and tale.memory.is_full(CLOCK):
        return opening.clock.finale
    return opening.finale or (shape and shape.finale) or tale.pack.scenes[-1]


def _owed(tale: Tale, true: Set[str]) -> set[str]:
    """What has been promised a scene in this act: the way, the traitor and the players' pins."""
    memory = tale.memory
    if memory.way and memory.way not in memory.spent and memory.beats == memory.since:
        return {memory.way}
    theirs = {f"their_{pin.kind}" for pin in tale.theirs if pin.pin not in memory.spent}
    return theirs | ({"traitor"} & true).difference(memory.spent)


def _weight(tale: Tale, scene: Storylet) -> float:
    memory = tale.memory
    if not scene.requires.isdisjoint(THEIRS) or not scene.requires.isdisjoint(memory.spent):
        return 0.01  # They have had their turn.
    if "ally" in scene.requires and memory.trial and "ally" in memory.trial.cast:
        return 0.1  # Not twice running.
    if scene.needs:
        # What was won a moment ago has had no time to be missed.
        return 1 if memory.gained and memory.gained[-1] in scene.needs else _PAYOFF
    return _SET_UP if scene.if_won and memory.act < tale.acts else 1
