"""Everything about a journey. Drawn cards are public, so none of it is secret."""

from typing import Literal, Self

from pydantic import Field, model_validator

from facedown.engine.base import Options, Role, Seat, State
from facedown.engine.cards import DECK, Pile
from facedown.engine.complaints import Complaint
from facedown.engine.frozen import Frozen
from facedown.engine.words import N_, _

MC = Role(id="mc", title=_("MC"), with_article=_("the MC"), single=True)
ADVENTURER = Role(
    id="adventurer", title=_("Adventurer"), with_article=_("the Adventurer"), single=True
)
FORCE = Role(id="force", title=_("Force"), with_article=_("a Force"))

Phase = Literal["setup", "attempt", "failure", "obstacle", "over"]
Result = Literal["works", "fails", "arrives", "happens", "fizzles"]
Winner = Literal["adventurer", "forces"]


class HouseRules(Options):
    pack: int = Field(
        default=52,
        ge=12,
        le=52,
        multiple_of=4,
        title=N_("Cards in the pack"),
        description=N_("From the ace upward in each suit. A smaller pack makes a shorter game."),
    )
    legs: int | None = Field(
        default=None,
        ge=1,
        le=26,
        title=N_("Legs of the journey"),
        description=N_(
            "This many successful attempts arrive. Without it, the MC calls the final one."
        ),
    )

    @model_validator(mode="after")
    def _legs_fit_the_pack(self) -> Self:
        if self.legs is not None and self.legs > self.pack // 2:
            pack, most = self.pack, self.pack // 2
            raise Complaint(
                _("With a pack of {pack}, “legs” can be {n} at most.", pack=pack, n=most),
                _("With a pack of {pack}, a journey has {n} legs at most.", pack=pack, n=most),
            )
        return self


class Route(Frozen):
    origin: str
    destination: str


UNWRITTEN = Route(origin="home", destination="the far side of the world")
"""The places that stand in for any that were left blank, or have been removed."""


class Journey(State):
    options: HouseRules
    pack: Pile
    drawn: Pile = ()
    """In the order in which they were drawn."""
    results: tuple[Result, ...] = ()
    """What came of each drawn card."""
    phase: Phase = "setup"
    route: Route | None = None
    turn: Seat | None = None
    """The Force whose job it is, or will be next."""
    proposal: str | None = None
    """What the speaker wrote: empty if they only said it aloud, and `None` until they have."""
    successes: int = 0
    winner: Winner | None = None
    proposals: int = 0
    referrals: int = 0
    """These two only ever grow, so that each question has a name of its own."""


def start(options: HouseRules) -> Journey:
    pack = tuple(card for card in DECK if card.number <= options.pack // 4)
    return Journey(options=options, pack=pack)
