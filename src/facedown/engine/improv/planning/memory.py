"""What a narrator keeps in its notes. What is held or open is on the board instead."""

from typing import Any

import msgspec
from msgspec import Struct, field

from facedown.engine.base import Seat
from facedown.engine.improv.cue import Outcome
from facedown.engine.improv.scene import Notes


class Plot(Struct, omit_defaults=True):
    """Enough of an opening to finish its story with, since the pack may change before the end."""

    title: str = ""
    foe: str = ""
    place: str = ""
    triumph: str = ""
    defeat: str = ""
    finale: dict[str, Any] | None = None
    planned: bool = False
    """Whether it was opened with its shape, clock and scenes. The first release had none."""


class Trial(Struct, omit_defaults=True):
    """The latest scene that was set."""

    seat: Seat
    number: int
    """By which the game knows its contest."""
    success: str = ""
    failure: str = ""
    suit: str = ""
    if_won: tuple[str, ...] = ()
    if_lost: tuple[str, ...] = ()
    cast: dict[str, str] = {}
    """Who or what fills each of its blanks."""
    perilous: bool = False
    final: bool = False
    script: int = 0
    """If it is one of the scenes that come in order, its place among them."""
    own: bool = False
    attempt: str | None = None
    """What the player proposed, in place of the scene or in answer to it."""
    told: Outcome | None = None

    @property
    def won(self) -> bool:
        return self.told is not None and self.told.startswith("yes")

    @property
    def binding(self) -> bool:
        """Whether it must be faced, whatever the player would rather do."""
        return self.perilous or self.final or bool(self.script)


class Remark(Struct):
    """A line that a companion is to say next."""

    seat: Seat
    text: str
    who: str
    manner: str


class Memory(Struct):
    plot: Plot = field(default_factory=Plot)
    act: int = 1
    beats: int = 0
    won: int = 0
    since: int = 0
    """How many beats had been played when this act began."""
    script: int = 0
    """How far it is through the scenes that come in order."""
    trial: Trial | None = None

    clocks: dict[str, tuple[int, int]] = {}
    """Their ticks and sizes."""
    gained: list[str] = []
    """The ids of all that this story has pinned, held or not."""
    bonds: dict[str, int] = {}
    """For each of the cast who has been met, how well things have gone with them."""
    featured: list[str] = []
    """Those of the cast who have had a scene, once for each."""
    traitor: str = ""
    forgiven: bool = False
    spent: list[str] = []
    """The way, the people and the pins that have had a scene in this act."""
    offered: list[str] = []
    way: str = ""
    mates: dict[Seat, int] = {}
    """Which of the pack's companions each bot player is."""
    remark: Remark | None = None
    ending: bool = False

    def is_full(self, clock: str) -> bool:
        ticks, size = self.clocks.get(clock, (0, 1))
        return ticks >= size


def recall(notes: Notes) -> Memory:
    if "act" in notes and "since" not in notes:
        notes = _from_first_release(notes)
    return msgspec.convert(notes, Memory)


def _from_first_release(notes: Notes) -> Notes:
    trial, is_stack = notes.get("trial"), "newcomers" in notes
    if trial and is_stack:
        told = {True: "yes", False: "no", None: None}[trial["won"]]
        trial = {**trial, "number": trial["contest"], "told": told}
    elif trial:
        trial = {**trial, "number": trial["nth"]}
    since = (notes["act"] - 1) * (10 if is_stack else 7)
    return {**notes, "trial": trial, "since": since, "ending": bool(notes.get("ending"))}
