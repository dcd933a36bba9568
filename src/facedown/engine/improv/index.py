"""A pack's parts by id and by place. Searching it each step costs a third of a simulated move."""

from facedown.engine.frozen import Frozen
from facedown.engine.improv.fields import THEIRS
from facedown.engine.improv.pack import Plotted
from facedown.engine.improv.parts import Shape
from facedown.engine.improv.picker import mark
from facedown.engine.improv.storylet import Storylet, named_by

_PAYOFF, _SET_UP = 6, 2
"""How many times likelier each is than a plain scene."""
_MOST_PACKS = 16


class Candidate(Frozen):
    scene: Storylet
    requires: frozenset[str]
    unless: tuple[str, ...]
    wins: frozenset[str]
    """What it would win. No story wins a thing twice."""
    mark: int
    weight: float


class Index:
    def __init__(self, pack: Plotted) -> None:
        self.pack = pack
        self.openings = {(opening.title, opening.foe): opening for opening in pack.openings}
        self.shapes = {shape.id: shape for shape in pack.shapes}
        self.cast = {person.id: person for person in pack.cast}
        self.stakes = {stake.id: stake for stake in pack.pins}
        self.last_act = max((act for scene in pack.scenes for act in scene.act), default=1)
        self._acts: dict[tuple[str, int], list[Candidate]] = {}

    def candidates(self, shape: Shape | None, act: int, acts: int) -> list[Candidate]:
        id = shape.id if shape else ""
        if (id, act) not in self._acts:
            settings = shape.acts[min(act, acts) - 1].setting if shape else ()
            scenes = () if self.pack.in_order else self.pack.scenes
            here = [scene for scene in scenes if scene.belongs(act, id, settings)]
            self._acts[id, act] = [_candidate(scene, early=act < acts) for scene in here]
        return self._acts[id, act]


_indexes: dict[int, Index] = {}


def index_of(pack: Plotted) -> Index:
    """By identity, since comparing packs costs more than this saves. Each keeps its pack alive."""
    if (index := _indexes.get(id(pack))) is None:
        if len(_indexes) >= _MOST_PACKS:
            _indexes.clear()
        index = _indexes[id(pack)] = Index(pack)
    return index


def _candidate(scene: Storylet, *, early: bool) -> Candidate:
    weight: float = _PAYOFF if scene.needs else _SET_UP if scene.if_won and early else 1
    return Candidate(
        scene=scene,
        requires=scene.requires,
        unless=scene.unless,
        wins=frozenset(named_by(scene.if_won, "gain")) - scene.requires,
        mark=mark(scene.situation),
        weight=weight if scene.requires.isdisjoint(THEIRS) else 0.01,  # unless one is owed
    )
