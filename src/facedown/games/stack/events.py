"""What can happen. A contest is named by any seat that has a part in it."""

from typing import Literal, Self

from facedown.engine.base import Event, Seat
from facedown.engine.cards import Card
from facedown.engine.frozen import replace
from facedown.games.stack.state import PremiseDetail
from facedown.games.stack.state.contest import Aid, Play
from facedown.games.stack.state.sheet import CharacterDetail, Stat

Cause = Literal["lost", "was_helped", "helped"]


class PremiseSet(Event, tag="premise_set"):
    """Holds only what changed, as does `Described`."""

    title: str = ""
    genre: str = ""
    objective: str = ""
    cleared: tuple[PremiseDetail, ...] = ()
    text: str = ""

    def without_labels(self) -> Self:
        return replace(self, title="", genre="", objective="")


class Described(Event, tag="described"):
    seat: Seat
    name: str = ""
    occupation: str = ""
    appearance: str = ""
    cleared: tuple[CharacterDetail, ...] = ()

    def without_labels(self) -> Self:
        return replace(self, name="", occupation="", appearance="")

    def naming(self) -> tuple[Seat, str] | None:
        return (self.seat, self.name) if self.name or "name" in self.cleared else None


class Restocked(Event, tag="restocked"):
    """The deck runs out during the draws that the next event records."""

    new_deck: bool


class Dealt(Event, tag="dealt"):
    """A new character begins."""

    seat: Seat
    cards: tuple[Card, ...]
    again: bool

    def naming(self) -> tuple[Seat, str]:
        return self.seat, ""


class Retired(Event, tag="retired"):
    """A character's cards are discarded."""

    seat: Seat


class Placed(Event, tag="placed"):
    seat: Seat
    stat: Stat
    card: Card
    value: int


class Proposed(Event, tag="proposed"):
    seat: Seat
    stat: Stat | None
    text: str


class Dismissed(Event, tag="dismissed"):
    seat: Seat


class ActionCalled(Event, tag="action_called"):
    seat: Seat
    stat: Stat
    against: Seat | None
    text: str


class ResistCalled(Event, tag="resist_called"):
    seats: tuple[Seat, ...]
    text: str


class Answered(Event, tag="answered"):
    """The first of two players is ready. No card is shown yet."""

    seat: Seat
    stat: Stat


class Shown(Event, tag="shown"):
    """Both sides' cards. With no `rival`, the opposing one is drawn from the deck."""

    seat: Seat
    stat: Stat
    play: Play
    opposing: Play
    rival: tuple[Seat, Stat] | None = None


class TiebreakDrawn(Event, tag="tiebreak_drawn"):
    seat: Seat
    rival: Seat | None
    cards: tuple[Card, Card]


class FellBehind(Event, tag="fell_behind"):
    """The contest waits for help."""

    seat: Seat


class Pledged(Event, tag="pledged"):
    seat: Seat
    helper: Seat
    stat: Stat


class Retracted(Event, tag="retracted"):
    """The helper takes their offer back."""

    seat: Seat
    helper: Seat


class Lapsed(Event, tag="lapsed"):
    """An offer ends because its helper has a part in another contest, which may change it."""

    seat: Seat
    helper: Seat


class Helped(Event, tag="helped"):
    seat: Seat
    aid: Aid


class Settled(Event, tag="settled"):
    """A side with no seat is the GM's."""

    winner: Seat | None
    loser: Seat | None
    totals: tuple[int, int]
    """The winner's, then the loser's. They are equal if a tiebreak decided it."""


class Dropped(Event, tag="dropped"):
    """A contest ends at no cost: it was withdrawn, or one of its sides left."""

    seat: Seat


class Burned(Event, tag="burned"):
    seat: Seat
    stat: Stat
    cause: Cause
    out: bool


class Drew(Event, tag="drew"):
    """A new confidence card."""

    seat: Seat
    card: Card


class InitiativeDrawn(Event, tag="initiative_drawn"):
    order: tuple[tuple[str, tuple[Card, ...]], ...]
    """Each side with the cards that it drew, the first to go first."""

    @property
    def tied(self) -> list[str]:
        """The sides that had to draw again."""
        return [side for side, cards in self.order if len(cards) > 1]

    def without_labels(self) -> Self:
        drawn = enumerate((cards for _side, cards in self.order), 1)
        return replace(self, order=tuple((f"#{place}", cards) for place, cards in drawn))


EVENTS = (
    PremiseSet,
    Described,
    Restocked,
    Dealt,
    Retired,
    Placed,
    Proposed,
    Dismissed,
    ActionCalled,
    ResistCalled,
    Answered,
    Shown,
    TiebreakDrawn,
    FellBehind,
    Pledged,
    Retracted,
    Lapsed,
    Helped,
    Settled,
    Dropped,
    Burned,
    Drew,
    InitiativeDrawn,
)
