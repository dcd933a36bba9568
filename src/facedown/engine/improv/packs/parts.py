"""What a pack's stories are made of, besides scenes."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from facedown.engine.complaints import Complaint
from facedown.engine.improv.packs.fields import (
    AboutAll,
    AboutOne,
    Entry,
    Forms,
    Id,
    Ids,
    Label,
    Text,
    blanks,
    one_or_more,
)
from facedown.engine.improv.packs.storylet import MAX_ACTS, Acts, Changes, Storylet
from facedown.engine.text import Line
from facedown.engine.words import _

Note = Annotated[Line, blanks("foe", "place")]


class Clock(Entry):
    """The foe's, which every failure ticks."""

    name: Label
    warning: AboutAll = ""
    """Told when it is half full."""
    strikes: AboutAll
    finale: Storylet | None = None
    """Takes the place of the opening's, once it has struck."""


class Opening(Entry):
    title: Label
    text: AboutAll
    objective: Note
    foe: Label
    place: Label
    finale: Storylet | None = None
    triumph: AboutAll
    defeat: AboutAll

    shape: Id = ""
    clock: Clock | None = None
    scenes: tuple[Storylet, ...] = ()
    """Its own turning points, which are played in order among the pack's scenes."""
    cast: Ids = ()
    then: Changes = ()
    """What the story starts with."""
    sympathetic: bool = False
    """Whether the foe is to be pitied in the end, so that cruel scenes can keep away."""
    mask: Label = ""
    """What the foe is called until the last act, when they are `unmasked`."""
    unmasked: AboutAll = ""
    foe_forms: Forms = Field(default_factory=dict)
    mask_forms: Forms = Field(default_factory=dict)
    place_forms: Forms = Field(default_factory=dict)


class Act(Entry):
    text: AboutAll = ""
    """Told as it begins. The first act has the opening's."""
    setting: Ids = ()
    rest: bool = False
    """Whether one of the pack's rests comes before it."""


class Shape(Entry):
    """A kind of story: where its acts happen, and what success adds up to."""

    id: Id
    acts: Annotated[tuple[Act, ...], Field(min_length=1, max_length=MAX_ACTS)]
    progress: Label = ""
    """The name of the players' clock, which every success ticks."""
    ready: AboutAll = ""
    """Told when that is full."""
    saved: AboutAll = ""
    """Told when a full one makes up for a lost finale."""
    into_finale: AboutAll = ""
    finale: Storylet | None = None
    """For openings that have none."""


class Way(Entry):
    """One of the ways into an act. Scenes can need it."""

    id: Id
    label: Annotated[Label, Field(max_length=60)]
    text: AboutAll
    act: Acts = ()
    shape: Ids = ()
    needs: Ids = ()
    then: Changes = ()


class Stake(Entry):
    """Something that scenes gain and lose, and so pin and settle."""

    id: Id
    kind: Literal["person", "place", "thing", "thread"] = "thing"
    name: Label
    note: Note = ""
    ending: AboutAll = ""
    """If it is still held, or open."""
    ending_lost: AboutAll = ""


AboutAlly = Annotated[Text, blanks("foe", "place", "ally")]


class Person(Entry):
    """One of the recurring cast. In their own texts they are the `{ally}`."""

    id: Id
    name: Label
    wants: Note = ""
    enters: AboutAlly = ""
    turns: AboutAlly = ""
    ending: AboutAlly = ""
    ending_lost: AboutAlly = ""
    """If they turned and were not won back, or were lost."""
    forms: Forms = Field(default_factory=dict)


Said = Annotated[tuple[AboutOne, ...], one_or_more]
SaidOfPin = Annotated[
    tuple[Annotated[Text, blanks("who", "foe", "place", "pin")], ...], one_or_more
]


class Companion(Entry):
    """A character for a bot player: what they say, and when."""

    manner: Label
    wants: Label
    joins: Said
    success: Said = ()
    failure: Said = ()
    gain: SaidOfPin = ()
    trouble: SaidOfPin = ()
    """When a thread opens."""
    betrayal: SaidOfPin = ()
    clock: Said = ()
    triumph: AboutOne = ""
    defeat: AboutOne = ""
    """These two are the narrator's, in the ending."""


def _a_swap(typed: str) -> str:
    before, arrow, after = typed.partition(">")
    if not (arrow and before.strip() and after.strip()):
        raise Complaint(_("“{typed}” needs words on each side of a “>”.", typed=typed))
    return f"{before.strip()}>{after.strip()}"


Swaps = tuple[Annotated[Label, AfterValidator(_a_swap)], ...]


class Grammar(Entry):
    """The little that the narrator knows of the pack's language."""

    contractions: Swaps = ()
    """Made wherever a blank has been filled: `de el > del`."""
    echo: Swaps = ()
    """To say a proposal back: `my > your`. One that does not begin with the first is quoted."""
    before_places: tuple[Label, ...] = ()
    """A name that follows one of these is a place, and any other a person."""
    before_things: tuple[Label, ...] = ()
    """Verbs of taking. What follows one, up to a stop word, is a thing."""
    stop_words: tuple[Label, ...] = ()
    capital_nouns: bool = False
    """As in German, where a capital is no sign of a name."""
