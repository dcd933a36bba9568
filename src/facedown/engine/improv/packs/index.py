"""A pack's parts by id and by place. Searching it each step costs a third of a simulated move."""

from collections.abc import Sequence

from facedown.engine.frozen import Frozen
from facedown.engine.improv.packs.fields import THEIRS
from facedown.engine.improv.packs.journey import Stretch
from facedown.engine.improv.packs.pack import Plotted
from facedown.engine.improv.packs.parts import Shape
from facedown.engine.improv.packs.storylet import Storylet, named_by
from facedown.engine.improv.picker import mark

_PAYOFF, _SET_UP = 6, 2
"""How many times likelier each is than a plain scene."""
_MOST_PACKS = 16


class Candidate(Frozen):
    scene: Storylet
    requires: frozenset[str]
    unless: tuple[str, ...]
    wins: frozenset[str]
    """What it would win. No story wins a thing twice."""
    answers: tuple[str, ...]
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
        self._acts: dict[object, list[Candidate]] = {}

    def candidates(
        self, shape: Shape | None, act: int, acts: int, contest: str = "", also: Sequence[str] = ()
    ) -> list[Candidate]:
        """A game may ask for one kind of contest only, and `also` for settings of its own."""
        id = shape.id if shape else ""
        if (key := (id, act, contest, *also)) not in self._acts:
            settings = (*(shape.acts[min(act, acts) - 1].setting if shape else ()), *also)
            if (kind := (contest, act < acts)) not in self._acts:
                scenes = () if self.pack.in_order else self.pack.scenes
                wanted = [scene for scene in scenes if contest in ("", scene.contest)]
                self._acts[kind] = [_candidate(scene, early=act < acts) for scene in wanted]
            self._acts[key] = [c for c in self._acts[kind] if c.scene.belongs(act, id, settings)]
        return self._acts[key]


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
        answers=scene.answers if isinstance(scene, Stretch) else (),
        mark=mark(scene.situation),
        weight=weight if scene.requires.isdisjoint(THEIRS) else 0.01,  # unless one is owed
    )
