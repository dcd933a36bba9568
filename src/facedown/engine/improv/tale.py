"""A story in the course of one step: its memory, its words, and what the step will change."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.board import BoardMove, Pin
from facedown.engine.improv.cue import Cue, Moment, Outcome
from facedown.engine.improv.memory import noted, recall
from facedown.engine.improv.pack import Plotted
from facedown.engine.improv.parts import Opening, Person, Shape
from facedown.engine.improv.picker import fill
from facedown.engine.improv.scene import Scene, Step
from facedown.engine.improv.stock import STOCK
from facedown.engine.improv.storylet import Storylet
from facedown.engine.text import MAX_POST

ACTS = 3
SCENES_AN_ACT = {"short": 3, "usual": 5, "long": 10}
_STRETCH = {"short": 0.5, "usual": 1, "long": 2}
OWN = "own:"
"""Begins the key of a pin that was made from a player's words."""


class Tale:
    """It changes only its own copy of the notes, so the planner stays pure."""

    def __init__(
        self,
        scene: Scene[Any, Any],
        name_of: Callable[[Any, Seat], str],
        beats_an_act: int = SCENES_AN_ACT["usual"],
        blanks: Mapping[str, str] | None = None,
    ) -> None:
        """`beats_an_act` is for packs of format 1, and `blanks` are any that the game adds."""
        self.scene = scene
        self.picker = scene.picker
        self.pack: Plotted = scene.picker.pack
        self.memory = recall(scene.notes)
        self.memory.remark = None  # It has been said, or its moment has gone.
        self.board: list[BoardMove] = []
        self.changed: list[str] = []
        """The names of the pins that this step changes."""
        self._name_of, self._beats_an_act, self._blanks = name_of, beats_an_act, blanks or {}

    def name(self, seat: Seat) -> str:
        return self._name_of(self.scene, seat)

    # The plan

    @cached_property
    def opening(self) -> Opening | None:
        plot = self.memory.plot
        openings = self.pack.openings if plot.planned else ()
        return next((o for o in openings if (o.title, o.foe) == (plot.title, plot.foe)), None)

    @cached_property
    def shape(self) -> Shape | None:
        """The pack's first, for a story that has none."""
        shapes, wanted = self.pack.shapes, self.opening and self.opening.shape
        return next((shape for shape in shapes if shape.id == wanted), next(iter(shapes), None))

    @property
    def script(self) -> Sequence[Storylet]:
        """The scenes that come in order. In an adventure with no other finale, that is the last."""
        if not self.pack.in_order:
            return self.opening.scenes if self.opening else ()
        has_finale = (self.opening and self.opening.finale) or (self.shape and self.shape.finale)
        return self.pack.scenes if has_finale else self.pack.scenes[:-1]

    @cached_property
    def acts(self) -> int:
        if self.pack.in_order:
            return max((act for scene in self.pack.scenes for act in scene.act), default=1)
        return len(self.shape.acts) if self.shape else ACTS

    @property
    def scenes_an_act(self) -> int:
        if self.pack.beats:
            return round(self._beats_an_act * _STRETCH[self.scene.length])
        return max(SCENES_AN_ACT[self.scene.length] * ACTS // self.acts, 1)

    @property
    def masked(self) -> bool:
        return bool(self.opening and self.opening.mask) and self.memory.act < self.acts

    # The board

    @cached_property
    def held(self) -> set[str]:
        return {pin.key for pin in self.scene.board if not pin.settled}

    @cached_property
    def theirs(self) -> list[Pin]:
        """What people have pinned or named, and is still open."""
        pins = [pin for pin in self.scene.board if not pin.key or pin.key.startswith(OWN)]
        return [pin for pin in pins if not (pin.settled or pin.secret or pin.kind == "clock")]

    def person(self, id: str) -> Person | None:
        return next((person for person in self.pack.cast if person.id == id), None)

    # Words

    def lines(self, name: str) -> Sequence[str]:
        return lines_of(self.scene, name)

    def line(self, name: str, **blanks: str) -> str:
        """One that has to be said, even if it has been before."""
        return self.word(self.picker.draw(self.lines(name)), **blanks)

    def fresh(self, lines: Sequence[str], **blanks: str) -> str:
        """One that has not been said, or else nothing."""
        return self.word(self.picker.fresh(lines), **blanks)

    def word(self, text: str, **blanks: str) -> str:
        """With its blanks filled in. An `ally` or a `traitor` is given by id."""
        if "{" not in text:
            return text
        plot, opening = self.memory.plot, self.opening
        blanks = {"foe": plot.foe, "place": plot.place, **self._blanks, **blanks}
        for blank, spare in (("who", "someone"), ("foe", "some_foe"), ("place", "some_place")):
            if not blanks.get(blank) and f"{{{blank}" in text:
                blanks[blank] = self.lines(spare)[0]
        if opening:
            if self.masked:
                blanks["foe"] = opening.mask
            _add_forms(blanks, "foe", opening.mask_forms if self.masked else opening.foe_forms)
            _add_forms(blanks, "place", opening.place_forms)
        for role in ("ally", "traitor"):
            if role in blanks and (person := self.person(blanks[role])):
                blanks[role] = person.name
                _add_forms(blanks, role, person.forms)
        return swapped(fill(text, blanks), self.pack.grammar.contractions)

    # The step

    def notes(self, **more: object) -> dict[str, Any]:
        return noted(self.scene.notes, self.memory) | more

    def cue(
        self, moment: Moment, who: str = "", attempt: str = "", outcome: Outcome | None = None
    ) -> Cue:
        changes = tuple(self.changed)
        return Cue(moment=moment, who=who, attempt=attempt, outcome=outcome, changes=changes)

    def tell(self, text: str, cue: Cue | None = None, ways: tuple[str, ...] = ()) -> Step:
        return Step(
            say=text[:MAX_POST],
            notes=self.notes(),
            board=tuple(self.board),
            cue=cue or self.cue("interlude"),
            ways=ways,
        )


def lines_of(scene: Scene[Any, Any], name: str) -> Sequence[str]:
    """The pack's own, or else the stock ones in its language."""
    own: Sequence[str] | None = scene.picker.pack.lines.get(name)
    return own or [scene.language.catalog.gettext(line) for line in STOCK[name]]


def joined(*sentences: str, between: str = " ") -> str:
    return between.join(filter(None, sentences))


def paragraphs(*texts: str) -> str:
    return joined(*texts, between="\n\n")


def swapped(text: str, swaps: Sequence[str]) -> str:
    """With whole words exchanged, all at once, so that no swap undoes another."""
    if not swaps:
        return text
    pairs = dict(swap.split(">", 1) for swap in swaps)
    either = "|".join(map(re.escape, sorted(pairs, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda found: pairs[found[0]], text)


def _add_forms(blanks: dict[str, str], name: str, forms: Mapping[str, str]) -> None:
    for form, word in forms.items():
        blanks[f"{name}.{form}"] = word
