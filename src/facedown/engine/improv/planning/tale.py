"""A story in the course of one step: its memory, its words, and what the step will change."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import to_builtins

from facedown.engine.base import Seat
from facedown.engine.board import BoardMove, Pin
from facedown.engine.improv.cue import Cue, Moment, Outcome
from facedown.engine.improv.packs.index import index_of
from facedown.engine.improv.packs.pack import Plotted
from facedown.engine.improv.packs.parts import Opening, Person
from facedown.engine.improv.packs.stock import STOCK
from facedown.engine.improv.packs.storylet import Storylet
from facedown.engine.improv.picker import fill
from facedown.engine.improv.planning.memory import recall
from facedown.engine.improv.scene import Scene, Step
from facedown.engine.text import MAX_POST

ACTS = 3
SCENES_AN_ACT = {"short": 3, "usual": 5, "long": 10}
_STRETCH = {"short": 0.5, "usual": 1, "long": 2}
OWN = "own:"
"""Begins the key of a pin that was made from a player's words."""


class Tale:
    """It changes only its own copy of the notes, so the planner stays pure."""

    small_talk = 0.3
    """How often a companion speaks of a result that changed nothing but a clock."""

    def __init__(
        self,
        scene: Scene[Any, Any],
        name_of: Callable[[Any, Seat], str],
        beats_an_act: int = SCENES_AN_ACT["usual"],
        blanks: Mapping[str, str] | None = None,
        edge: float = 0,
    ) -> None:
        """`beats_an_act` is for packs of format 1, and `blanks` are any that the game adds.

        `edge` is by how much its players win more than two scenes in three. It sizes the clocks.
        """
        self.edge = edge
        self.scene = scene
        self.picker = scene.picker
        self.pack: Plotted = scene.picker.pack
        self.memory = recall(scene.notes)
        self.memory.remark = None  # It has been said, or its moment has gone.
        self.board: list[BoardMove] = []
        self.changed: list[str] = []
        """The names of the pins that this step changes."""
        self._name_of, self._beats_an_act, self._blanks = name_of, beats_an_act, blanks or {}
        self.held = {pin.key for pin in scene.board if not pin.settled}
        """The keys of the open pins."""
        self.theirs = [pin for pin in scene.board if pin.key[:4] in ("", OWN) and _is_open(pin)]
        """What people have pinned or named."""
        self.index, plot = index_of(self.pack), self.memory.plot
        self.follow(self.index.openings.get((plot.title, plot.foe)) if plot.planned else None)

    def name(self, seat: Seat) -> str:
        return self._name_of(self.scene, seat)

    # The plan

    def follow(self, opening: Opening | None) -> None:
        """Take up this opening's plan. With no opening, the pack's first shape serves."""
        pack, shapes = self.pack, self.index.shapes
        self.opening = opening
        self.shape = shapes.get(opening.shape if opening else "") or next(
            iter(shapes.values()), None
        )
        self.script: Sequence[Storylet] = opening.scenes if opening else ()
        """The scenes that come in order."""
        self.acts = len(self.shape.acts) if self.shape else ACTS
        if pack.in_order:
            # With no other finale, an adventure's last scene is kept for that.
            has_finale = (opening and opening.finale) or (self.shape and self.shape.finale)
            self.script = pack.scenes if has_finale else pack.scenes[:-1]
            self.acts = self.index.last_act

    @property
    def scenes_an_act(self) -> int:
        if self.pack.beats:
            return round(self._beats_an_act * _STRETCH[self.scene.length])
        return max(SCENES_AN_ACT[self.scene.length] * ACTS // self.acts, 1)

    @property
    def act_due(self) -> int | None:
        """The act that play has reached, in a game that sets the pace itself."""
        return None

    @property
    def masked(self) -> bool:
        return bool(self.opening and self.opening.mask) and self.memory.act < self.acts

    def person(self, id: str) -> Person | None:
        return self.index.cast.get(id)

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
        foe = opening.mask if opening and self.masked else plot.foe
        blanks = {"foe": foe, "place": plot.place, **self._blanks, **blanks}
        if not (foe and plot.place and blanks.get("who")):
            for blank, spare in (("who", "someone"), ("foe", "some_foe"), ("place", "some_place")):
                if not blanks.get(blank) and f"{{{blank}" in text:
                    blanks[blank] = self.lines(spare)[0]
        if opening and ("{foe." in text or "{place." in text):
            _add_forms(blanks, "foe", opening.mask_forms if self.masked else opening.foe_forms)
            _add_forms(blanks, "place", opening.place_forms)
        for role in ("ally", "traitor"):
            if role in blanks and (person := self.person(blanks[role])):
                blanks[role] = person.name
                _add_forms(blanks, role, person.forms)
        return swapped(fill(text, blanks), self.pack.grammar.contractions)

    # The step

    def notes(self, **more: object) -> dict[str, Any]:
        """Whatever else the game keeps in them stays."""
        return {**self.scene.notes, **to_builtins(self.memory), **more}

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
    pairs = dict([swap.split(">", 1) for swap in swaps])
    if not (found := [words for words in pairs if words in text]):
        return text
    either = "|".join(map(re.escape, sorted(found, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda match: pairs[match[0]], text)


def _is_open(pin: Pin) -> bool:
    return not (pin.settled or pin.secret or pin.kind == "clock")


def _add_forms(blanks: dict[str, str], name: str, forms: Mapping[str, str]) -> None:
    for form, word in forms.items():
        blanks[f"{name}.{form}"] = word
