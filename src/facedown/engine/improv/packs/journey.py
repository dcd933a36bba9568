"""What a journey pack holds. Format 1 has legs and obstacles, and format 2 the planner's scenes."""

from typing import Annotated, Literal

from facedown.engine.improv.packs.fields import (
    AboutAll,
    Entry,
    Id,
    Ids,
    Label,
    Labels,
    Text,
    blanks,
    some,
)
from facedown.engine.improv.packs.pack import Plotted
from facedown.engine.improv.packs.parts import Companion, Note, Opening
from facedown.engine.improv.packs.storylet import Storylet

EnRoute = Annotated[Text, blanks("origin", "destination")]


class Destination(Entry):
    name: Label
    arrival: EnRoute
    regions: Ids = ()
    """What lies on the way there."""
    words: Ids = ()
    """Its other names, by which to know it when it is typed."""


class Region(Entry):
    """A kind of country. It is a setting, for journeys that cross it."""

    id: Id
    words: Ids = ()
    """A destination that is typed with one of these lies in it."""
    text: AboutAll = ""
    """Told as the last act begins."""


class Errand(Opening):
    """Why the journey is made. It must suit any destination."""

    objective: Note = ""
    place: Label = ""
    late: AboutAll = ""
    """Takes the place of the triumph, if the foe's clock has filled."""


class Stretch(Storylet):
    """An attempt in the Adventurer's voice (an action), or an obstacle (a resistance)."""

    answers: Ids = ()
    """An obstacle that has any comes up only after an attempt that has one of these words."""


class Force(Companion):
    """A character for a bot Force. Its id is the setting of the obstacles that are its own."""

    id: Id
    foils: tuple[AboutAll, ...] = ()
    """Its own ways for any attempt to fail."""


class Leg(Entry):
    """An attempt in the Adventurer's own voice, and what the narrator says if it works."""

    stage: Literal["start", "middle", "end"]
    attempt: EnRoute
    success: EnRoute


class Obstacle(Entry):
    threat: EnRoute
    happens: EnRoute
    fizzles: EnRoute


class JourneyPack(Plotted):
    """The way from here to somewhere far off."""

    own_blanks = ("origin", "destination")

    origins: Labels
    destinations: Annotated[tuple[Destination, ...], some]
    failures: Annotated[tuple[EnRoute, ...], some]
    legs: tuple[Leg, ...] = ()
    obstacles: tuple[Obstacle, ...] = ()

    openings: tuple[Errand, ...] = ()
    scenes: tuple[Stretch, ...] = ()
    companions: tuple[Force, ...] = ()
    regions: tuple[Region, ...] = ()
    arriving: Ids = ()
    """Words by which a typed attempt claims to go the whole way."""

    @property
    def own_settings(self) -> tuple[str, ...]:
        return (*(region.id for region in self.regions), *(force.id for force in self.companions))

    def spare(self, contest: str) -> list[Stretch]:
        """The scenes to fall back on, when all that suit the moment have been played."""
        scenes = (scene for scene in self.scenes if scene.contest == contest)
        return [scene for scene in scenes if not (scene.requires or scene.answers)]
