"""A journey as the planner sees it: paced by the legs made, and set in the country it crosses."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.frozen import replace
from facedown.engine.improv.packs.journey import Destination, Force, JourneyPack
from facedown.engine.improv.planning.tale import Tale
from facedown.engine.improv.scene import Scene
from facedown.games.adventure.view import AdventureView

JourneyScene = Scene[AdventureView, JourneyPack]

_WORD = re.compile(r"\w+")
_EDGE = -0.04
"""The foe's clock takes half the pack to fill."""


class Trip(Tale):
    pack: JourneyPack
    scene: JourneyScene
    small_talk = 0.12  # The Forces have their say every turn.

    def __init__(self, scene: JourneyScene) -> None:
        """Whoever asks goes by the MC's notes, so that all tell one story."""
        view, route = scene.view, scene.view.route
        assert route is not None
        if view.seat != view.mc:
            scene = replace(scene, notes=scene.all_notes.get(view.mc or "", {}))
        ends = {"origin": route.origin, "destination": route.destination}
        ends["place"] = route.destination
        super().__init__(scene, _name_of, blanks=ends, edge=_EDGE)
        self.route = route

    @property
    def scenes_an_act(self) -> int:
        return self.scene.view.options.pack // self.acts

    @property
    def act_due(self) -> int:
        return act_after(self.scene.view.successes, self.scene.view.legs, self.acts)

    @property
    def regions(self) -> Sequence[str]:
        """As the MC noted them, if it has."""
        noted: Sequence[str] | None = self.scene.notes.get("regions")
        return regions_of(self.pack, self.route.destination) if noted is None else noted

    def force(self, seat: Seat) -> Force | None:
        number, forces = self.memory.mates.get(seat), self.pack.companions
        is_cast = number is not None and number < len(forces) and seat not in self.scene.people
        return forces[number or 0] if is_cast else None


def act_after(made: int, legs: int, acts: int) -> int:
    """Setting out and the approach take about a quarter each, and other acts share the rest."""
    edge = (legs + 2) // 4 if legs < 16 else legs // 4
    if made < max(edge, 1) or acts == 1:
        return 1
    if made >= legs - max(edge, 1):
        return acts
    return 2 + (made - edge) * (acts - 2) // (legs - 2 * edge) if acts > 2 else 1


def known_as(pack: JourneyPack, typed: str) -> Destination | None:
    wanted, said = typed.casefold(), spaced(typed)
    exact = (known for known in pack.destinations if known.name.casefold() == wanted)
    near = (known for known in pack.destinations if mentions(said, known.words))
    return next(exact, None) or next(near, None)


def regions_of(pack: JourneyPack, typed: str) -> Sequence[str]:
    if known := known_as(pack, typed):
        return known.regions
    said = spaced(typed)
    return [region.id for region in pack.regions if mentions(said, region.words)]


def spaced(text: str) -> str:
    """Its words in lower case, each between spaces."""
    return f" {' '.join(_WORD.findall(text.casefold()))} "


def mentions(said: str, phrases: Iterable[str]) -> bool:
    """Whether a text that has been `spaced` has any of these, as whole words."""
    return any(f" {phrase} " in said for phrase in phrases)


def _name_of(scene: Scene[Any, Any], seat: Seat) -> str:
    return scene.names.get(seat, "")
