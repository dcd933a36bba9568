"""A scene of a pack: when it can come up, what one character faces, and what that changes."""

from functools import cached_property
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from facedown.engine.complaints import Complaint
from facedown.engine.improv.packs.fields import (
    BLANK,
    PERSONAL,
    THEIRS,
    AboutOne,
    Entry,
    Id,
    Ids,
    Text,
    blanks,
    commas,
)
from facedown.engine.words import _

MAX_ACTS = 9

Stat = Literal["strength", "toughness", "agility", "charm", "keenness"]
Suit = Literal["mental", "social", "spiritual", "physical"]
Contest = Literal["action", "resistance"]
Difficulty = Literal["easy", "typical", "hard"]

SUIT_OF: dict[Stat, Suit] = {
    "strength": "physical",
    "toughness": "spiritual",
    "agility": "physical",
    "charm": "social",
    "keenness": "mental",
}
_STAT_OF = {suit: stat for stat, suit in SUIT_OF.items()}
_CAST = ("ally", "traitor", *THEIRS, *PERSONAL)


def _a_change(typed: str) -> str:
    verb, __, id = typed.partition(" ")
    if verb not in (("gain", "lose", "turn") if id else ("tick", "untick")):
        raise Complaint(
            _(
                "“{typed}” is no change. Write “gain”, “lose” or “turn” and an id, "
                "or “tick” or “untick”.",
                typed=typed,
            )
        )
    return typed


Changes = Annotated[tuple[Annotated[Id, AfterValidator(_a_change)], ...], commas]
Acts = Annotated[tuple[Annotated[int, Field(ge=1, le=MAX_ACTS)], ...], commas]
InScene = Annotated[Text, blanks("who", "foe", "place", *_CAST)]


def named_by(changes: tuple[str, ...], verb: str) -> list[str]:
    """The ids that these changes gain, lose or turn."""
    return [change.partition(" ")[2] for change in changes if change.startswith(f"{verb} ")]


class Storylet(Entry):
    situation: InScene
    success: InScene
    failure: InScene
    stat: Stat | None = None
    suit: Suit | None = None
    contest: Contest = "action"
    difficulty: Difficulty = "typical"

    act: Acts = ()
    setting: Ids = ()
    shape: Ids = ()
    """Any one of each of these three will do, and none means any."""
    needs: Ids = ()
    unless: Ids = ()
    if_won: Changes = ()
    if_lost: Changes = ()

    @property
    def as_stat(self) -> Stat:
        """So that a pack written for one game plays in the other too."""
        return self.stat or _STAT_OF[self.suit or "mental"]

    @property
    def as_suit(self) -> Suit:
        return self.suit or SUIT_OF[self.as_stat]

    @cached_property
    def requires(self) -> frozenset[str]:
        """Its needs, and whomever its blanks call for."""
        used = {name for name, _form in BLANK.findall(self.situation + self.success + self.failure)}
        return frozenset(self.needs).union(used.intersection(_CAST))

    def belongs(self, act: int, shape: str, settings: tuple[str, ...]) -> bool:
        return (
            (not self.setting or any(map(settings.__contains__, self.setting)))
            and (not self.act or act in self.act)
            and (not self.shape or shape in self.shape)
        )


class Beat(Entry):
    """A scene of format 1, which needs nothing and changes nothing."""

    situation: AboutOne
    stat: Stat
    contest: Contest
    suit: Suit
    difficulty: Difficulty
    success: AboutOne
    failure: AboutOne
    act: Literal[1, 2, 3]

    @cached_property
    def storylet(self) -> Storylet:
        return Storylet.model_validate(self.model_dump())
