"""Which scene comes next: one whose needs are met, and for choice one that pays something off."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set

from facedown.engine.improv.packs.index import Candidate
from facedown.engine.improv.packs.parts import Way
from facedown.engine.improv.packs.storylet import Storylet, named_by
from facedown.engine.improv.planning.consequences import CLOCK
from facedown.engine.improv.planning.tale import Tale

Fits = Callable[[Storylet], bool]
"""Whether the game would like a scene just now, such as for the stats that a character has left."""

_SECOND_LOOKS = 2


def allies(tale: Tale) -> list[str]:
    return [id for id in tale.memory.bonds if id in tale.held and id in tale.index.cast]


def facts(tale: Tale) -> set[str]:
    """All that a scene's or a way's `needs` may name, and that is true now."""
    memory = tale.memory
    true = {*tale.held, memory.way, *[f"their_{pin.kind}" for pin in tale.theirs]}
    if allies(tale):
        true.add("ally")
    if not memory.forgiven and tale.person(memory.traitor):
        true.add("traitor")
    if memory.is_full(CLOCK):
        true.add("struck")
    if tale.opening and tale.opening.sympathetic:
        true.add("sympathetic")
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


def pool(tale: Tale, true: Set[str]) -> list[Candidate]:
    """The pack's scenes that could be played now, and have not been."""
    return playable(tale, true, tale.index.candidates(tale.shape, tale.memory.act, tale.acts))


def playable(tale: Tale, true: Set[str], candidates: Iterable[Candidate]) -> list[Candidate]:
    had, seen = {*true, *tale.memory.gained}, tale.picker.used
    return [
        one
        for one in candidates
        if one.requires <= true
        and one.mark not in seen
        and (not one.wins or had.isdisjoint(one.wins))
        and (not one.unless or true.isdisjoint(one.unless))
    ]


def act_is_over(tale: Tale) -> bool:
    if due := tale.act_due:
        return tale.memory.act < due
    memory = tale.memory
    has_room = memory.beats - memory.since < tale.scenes_an_act
    if tale.pack.beats:
        return not has_room
    # Mostly the next in order needs nothing, and that settles it.
    ahead = tale.script[memory.script] if memory.script < len(tale.script) else None
    if ahead and memory.act in ahead.act and not (ahead.requires or ahead.unless):
        return False
    true = facts(tale)
    return not (next(scripted(tale, true), None) or (has_room and pool(tale, true)))


def choose(tale: Tale, details: Set[str], fits: Fits) -> tuple[int, Storylet]:
    """A scene of an act that is not over, and its place in the script or else 0."""
    if tale.pack.beats:
        return 0, draw_beat(tale, fits)
    memory, true = tale.memory, facts(tale) | details
    due, room = list(scripted(tale, true)), tale.scenes_an_act - (memory.beats - memory.since)
    # The story's own scenes close the act, and alternate with others if there is room.
    just_had_one = memory.trial and memory.trial.script
    is_time = due and (room <= len(due) or (room < 2 * len(due) and not just_had_one))
    if is_time or not (free := pool(tale, true)):
        return due[0]
    if owed := _owed(tale, true):
        free = [one for one in free if not owed.isdisjoint(one.requires)] or free
    drawn = by_weight(tale, free, 1 + _SECOND_LOOKS)
    scene = next(filter(fits, drawn), drawn[0])
    tale.picker.take(scene.situation)
    return 0, scene


def by_weight(tale: Tale, free: Sequence[Candidate], count: int) -> list[Storylet]:
    """What has had its scene can wait, and so can an ally just seen or a thing just won."""
    memory = tale.memory
    stale = {*memory.spent, *memory.gained[-1:], *(memory.trial.cast if memory.trial else ())}
    weights = [one.weight if stale.isdisjoint(one.requires) else 0.1 for one in free]
    return [one.scene for one in tale.picker.chance.choices(free, weights, k=count)]


def draw_beat(tale: Tale, fits: Fits) -> Storylet:
    """An act with none of its own borrows from the others."""
    picker, act = tale.picker, tale.memory.act
    beats = [beat for beat in tale.pack.beats if beat.act == act] or tale.pack.beats
    for _ in range(_SECOND_LOOKS):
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
        and true.isdisjoint(named_by(way.then, "gain"))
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
    return theirs | ({"traitor"} & true).difference(memory.spent) or unseen_ally(tale)


def unseen_ally(tale: Tale) -> set[str]:
    """Before anyone turns, one who has only been introduced gets something to do."""
    memory = tale.memory
    if memory.act != tale.acts - 1 or not memory.bonds.keys().isdisjoint(memory.spent):
        return set()
    return {"ally" for id in allies(tale) if id not in memory.featured}
