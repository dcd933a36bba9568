"""Finds the scenes that can never come up, by following all that a story could gain."""

from collections.abc import Iterator, Sequence

from facedown.engine.improv.packs.fields import PERSONAL, THEIRS
from facedown.engine.improv.packs.pack import Plotted
from facedown.engine.improv.packs.parts import Shape
from facedown.engine.improv.packs.storylet import Storylet, named_by
from facedown.engine.improv.planning.tale import ACTS, SCENES_AN_ACT
from facedown.packs.places import Place
from facedown.packs.problems import Flaw, quoted

Placed = tuple[Place, Storylet]


def unreachable(pack: Plotted) -> Iterator[Flaw]:
    scenes: list[Placed] = [(("scenes", n), scene) for n, scene in enumerate(pack.scenes)]
    lacking: dict[Place, frozenset[str]] = {}
    """For each scene whose moment comes, the least that it then lacks."""
    own: list[Placed] = []
    for shape in pack.shapes or (None,):
        is_first = shape is None or shape is pack.shapes[0]
        openings = [
            (number, opening)
            for number, opening in enumerate(pack.openings)
            if (shape and opening.shape == shape.id) or (is_first and not opening.shape)
        ]
        scripted: list[Placed] = [
            (("openings", number, "scenes", n), scene)
            for number, opening in openings
            for n, scene in enumerate(opening.scenes)
        ]
        own += scripted
        if openings or not pack.openings:
            has_clock = any(opening.clock for _, opening in openings)
            _follow(
                pack,
                shape,
                scenes + ([] if pack.in_order else scripted),
                lacking,
                has_clock=has_clock,
            )
    for place, scene in scenes + own:
        if both := scene.requires.intersection(scene.unless):
            why = f"{quoted(min(both))} is in both “needs” and “unless”"
        elif place not in lacking:
            why = "no story has its act, shape and setting together"
        elif lacking[place]:
            why = f"nothing brings {quoted(min(lacking[place]))} about before then"
        else:
            continue
        yield (*place, "needs"), f"It can never come up: {why}."


def _follow(
    pack: Plotted,
    shape: Shape | None,
    scenes: Sequence[Placed],
    lacking: dict[Place, frozenset[str]],
    *,
    has_clock: bool,
) -> None:
    id, true = shape.id if shape else "", {*THEIRS, *PERSONAL, *(["struck"] * has_clock)}
    if any(opening.sympathetic for opening in pack.openings):
        true.add("sympathetic")
    if pack.cast:
        true |= {"ally", *(person.id for person in pack.cast)}

    _bring_about(true, tuple(c for o in pack.openings if o.shape in (id, "") for c in o.then))

    def visit(place: Place, scene: Storylet) -> None:
        lacks = scene.requires - true
        lacking[place] = min(lacks, lacking.get(place, lacks), key=len)
        if not lacks:
            _bring_about(true, scene.if_won + scene.if_lost)

    if pack.in_order:
        act = 1
        for place, scene in scenes:
            while act < min(scene.act, default=0):
                _begin(pack, id, act := act + 1, true)
            if act in (scene.act or [act]):
                visit(place, scene)
        return
    acts = len(shape.acts) if shape else ACTS
    for act in range(1, acts + 1):
        if act == acts > 1 and any(person.turns for person in pack.cast):
            true.add("traitor")
        _begin(pack, id, act, true)
        settings = (*(shape.acts[act - 1].setting if shape else ()), *pack.own_settings)
        timely = [(place, scene) for place, scene in scenes if scene.belongs(act, id, settings)]
        for _ in range(SCENES_AN_ACT["long"]):
            before = len(true)
            for place, scene in timely:
                visit(place, scene)
            if len(true) == before:
                break


def _begin(pack: Plotted, shape: str, act: int, true: set[str]) -> None:
    ways = [w for w in pack.ways if act in (w.act or [act]) and shape in (w.shape or [shape])]
    ways = [way for way in ways if true.issuperset(way.needs)]
    for way in ways if act > 1 and ways[1:] else ():
        true.add(way.id)
        _bring_about(true, way.then)


def _bring_about(true: set[str], changes: tuple[str, ...]) -> None:
    true.update(named_by(changes, "gain"))
    if named_by(changes, "turn"):
        true.add("traitor")
