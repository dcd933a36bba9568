"""What a pack holds: tables of prompts for narrators and stand-ins to draw on."""

import re
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from facedown.engine.complaints import Complaint
from facedown.engine.text import Line, required, storable
from facedown.engine.words import Message, Words, _, listed

MAX_TEXT = 1500
"""Short enough that a result and its twist make one post."""

# Half a blank counts too: `{who` is a slip, and would be read out as it stands.
_BRACED = re.compile(r"\{[^{}]{0,30}\}|\{\w{0,30}|\b\w{1,30}\}|\}")


def _unknown(typed: Words, known: list[str]) -> Message:
    if not known:
        return _("{field} has an unknown blank: {typed}. No blank is filled in here.", typed=typed)
    return _(
        "{field} has an unknown blank: {typed}. Choose from {known}.",
        typed=typed,
        known=listed(known, "comma"),
    )


def _blanks(*names: str) -> AfterValidator:
    known = [f"{{{name}}}" for name in names]

    def check(text: str) -> str:
        if "{" not in text and "}" not in text:
            return text
        if unknown := [found for found in _BRACED.findall(text) if found not in known]:
            raise Complaint(_unknown(listed(unknown[:5], "comma"), known))
        return text

    return AfterValidator(check)


Label = Annotated[Line, _blanks()]
Text = Annotated[str, Field(max_length=MAX_TEXT), storable, required]
AboutOne = Annotated[Text, _blanks("who", "foe", "place")]
AboutAll = Annotated[Text, _blanks("foe", "place")]
EnRoute = Annotated[Text, _blanks("origin", "destination")]

# The games draw from every list without looking, so none may be empty.
_some = Field(min_length=1)
Labels = Annotated[tuple[Label, ...], _some]
TwistList = Annotated[tuple[AboutOne, ...], _some]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Trial(Entry):
    """Something for one character to face."""

    situation: AboutOne
    stat: Literal["strength", "toughness", "agility", "charm", "keenness"]
    contest: Literal["action", "resistance"]
    suit: Literal["mental", "social", "spiritual", "physical"]
    difficulty: Literal["easy", "typical", "hard"]
    success: AboutOne
    failure: AboutOne


class Beat(Trial):
    act: Literal[1, 2, 3]


class Opening(Entry):
    title: Label
    text: AboutAll
    objective: Annotated[Line, _blanks("foe", "place")]
    foe: Label
    place: Label
    finale: Trial
    triumph: AboutAll
    defeat: AboutAll


class Twists(Entry):
    """Sentences that can follow any success (yes) or any failure (no)."""

    yes_and: TwistList = ("Better still, it gains you some time.", "{who} makes it look easy.")
    yes_but: TwistList = ("It takes longer than anyone would like.", "Word will reach {foe}.")
    no_and: TwistList = ("Worse, {foe} now knows of it.", "It leaves {who} badly shaken.")
    no_but: TwistList = ("Still, {who} has learned something.", "It could have been far worse.")


class Pack(Entry):
    title: Label
    blurb: Label
    names: Labels


class StoryPack(Pack):
    """A genre: how its stories open, what happens in three acts, and who is in them."""

    openings: Annotated[tuple[Opening, ...], _some]
    beats: Annotated[tuple[Beat, ...], _some]
    twists: Twists = Twists()
    rests: Annotated[tuple[AboutAll, ...], _some] = (
        "You find a quiet corner and get your breath back.",
        "There is time to eat something, and to think about {foe}.",
    )
    """A breather between acts."""
    occupations: Labels = ("Traveller", "Scholar", "Guard", "Trader", "Healer")
    appearances: Labels = ("Tall and untidy", "Small and quick", "Weathered", "Very well dressed")
    competencies: Labels = ("Climbing", "First aid", "Persuasion", "Sneaking", "Noticing things")


class Destination(Entry):
    name: Label
    arrival: EnRoute


class Leg(Entry):
    """An attempt in the Adventurer's own voice, and what the narrator says if it works."""

    stage: Literal["start", "middle", "end"]
    attempt: EnRoute
    success: EnRoute


class Obstacle(Entry):
    threat: EnRoute
    happens: EnRoute
    fizzles: EnRoute


class JourneyPack(Pack):
    """The way from here to somewhere far off."""

    origins: Labels
    destinations: Annotated[tuple[Destination, ...], _some]
    legs: Annotated[tuple[Leg, ...], _some]
    failures: Annotated[tuple[EnRoute, ...], _some]
    obstacles: Annotated[tuple[Obstacle, ...], _some]
