"""What a pack holds: tables of prompts for narrators and stand-ins to draw on."""

from typing import Annotated, ClassVar

from pydantic import Field

from facedown.engine.improv.packs.fields import (
    AboutAll,
    AboutOne,
    Entry,
    Id,
    Label,
    Labels,
    Text,
    blanks,
    one_or_more,
    some,
)
from facedown.engine.improv.packs.parts import (
    Companion,
    Grammar,
    Opening,
    Person,
    Shape,
    Stake,
    Way,
)
from facedown.engine.improv.packs.storylet import Beat, Storylet

MAX_SHAPES = 20

OwnLine = Annotated[Text, blanks("who", "foe", "place", "pin", "attempt", "objective")]


class Twists(Entry):
    """Sentences that can follow any success (yes) or any failure (no)."""

    yes_and: tuple[AboutOne, ...] = ()
    yes_but: tuple[AboutOne, ...] = ()
    no_and: tuple[AboutOne, ...] = ()
    no_but: tuple[AboutOne, ...] = ()


class Pack(Entry):
    own_blanks: ClassVar[tuple[str, ...]] = ()
    """Those that this kind of pack adds to the planner's."""

    title: Label
    blurb: Label
    language: Id = "en"
    names: Labels


class Plotted(Pack):
    """All that the planner draws on, whatever the game."""

    openings: tuple[Opening, ...] = ()
    scenes: tuple[Storylet, ...] = ()
    in_order: bool = False
    """Whether its scenes are one adventure, to be played from first to last."""
    beats: tuple[Beat, ...] = ()
    """Format 1's scenes. Its acts are longer, and go round them again if need be."""
    shapes: Annotated[tuple[Shape, ...], Field(max_length=MAX_SHAPES)] = ()
    ways: tuple[Way, ...] = ()
    pins: tuple[Stake, ...] = ()
    cast: tuple[Person, ...] = ()
    companions: tuple[Companion, ...] = ()
    twists: Twists = Twists()
    rests: tuple[AboutAll, ...] = ()
    """A breather between acts."""
    lines: dict[str, Annotated[tuple[OwnLine, ...], one_or_more]] = Field(default_factory=dict)
    """In place of those in `stock.py`."""
    grammar: Grammar = Grammar()

    @property
    def own_settings(self) -> tuple[str, ...]:
        """Those that come from elsewhere than a shape's acts."""
        return ()


class StoryPack(Plotted):
    """A genre or an adventure: how its stories open, what happens, and who is in them."""

    openings: Annotated[tuple[Opening, ...], some]
    occupations: tuple[Label, ...] = ()
    appearances: tuple[Label, ...] = ()
    competencies: tuple[Label, ...] = ()
