"""What can happen. A contest is named by any seat that has a part in it."""

from typing import Literal

from facedown.engine.cards import Card
from facedown.engine.frozen import frozen
from facedown.engine.parts import Event, Seat
from facedown.games.stack.contest import Aid, Play
from facedown.games.stack.sheet import Stat

Cause = Literal["lost", "was_helped", "helped"]


@frozen
class PremiseSet(Event):
    """Holds only what changed, as does `Described`."""

    type: Literal["premise_set"] = "premise_set"
    title: str = ""
    genre: str = ""
    objective: str = ""
    text: str = ""


@frozen
class Described(Event):
    type: Literal["described"] = "described"
    seat: Seat
    name: str = ""
    occupation: str = ""
    appearance: str = ""


@frozen
class Restocked(Event):
    """The deck runs out during the draws that the next event records."""

    type: Literal["restocked"] = "restocked"
    new_deck: bool


@frozen
class Dealt(Event):
    """A new character begins."""

    type: Literal["dealt"] = "dealt"
    seat: Seat
    cards: tuple[Card, ...]
    again: bool


@frozen
class Retired(Event):
    """A character's cards are discarded."""

    type: Literal["retired"] = "retired"
    seat: Seat


@frozen
class Placed(Event):
    type: Literal["placed"] = "placed"
    seat: Seat
    stat: Stat
    card: Card
    value: int


@frozen
class Proposed(Event):
    type: Literal["proposed"] = "proposed"
    seat: Seat
    stat: Stat | None
    text: str


@frozen
class Dismissed(Event):
    type: Literal["dismissed"] = "dismissed"
    seat: Seat


@frozen
class ActionCalled(Event):
    type: Literal["action_called"] = "action_called"
    seat: Seat
    stat: Stat
    against: Seat | None
    text: str


@frozen
class ResistCalled(Event):
    type: Literal["resist_called"] = "resist_called"
    seats: tuple[Seat, ...]
    text: str


@frozen
class Answered(Event):
    """The first of two players is ready. No card is shown yet."""

    type: Literal["answered"] = "answered"
    seat: Seat
    stat: Stat


@frozen
class Shown(Event):
    """Both sides' cards. With no `rival`, the opposing one is drawn from the deck."""

    type: Literal["shown"] = "shown"
    seat: Seat
    stat: Stat
    play: Play
    opposing: Play
    rival: tuple[Seat, Stat] | None = None


@frozen
class TiebreakDrawn(Event):
    type: Literal["tiebreak_drawn"] = "tiebreak_drawn"
    seat: Seat
    rival: Seat | None
    cards: tuple[Card, Card]


@frozen
class FellBehind(Event):
    """The contest waits for help."""

    type: Literal["fell_behind"] = "fell_behind"
    seat: Seat


@frozen
class Pledged(Event):
    type: Literal["pledged"] = "pledged"
    seat: Seat
    helper: Seat
    stat: Stat


@frozen
class Helped(Event):
    type: Literal["helped"] = "helped"
    seat: Seat
    aid: Aid


@frozen
class Settled(Event):
    """A side with no seat is the GM's."""

    type: Literal["settled"] = "settled"
    winner: Seat | None
    loser: Seat | None
    totals: tuple[int, int]
    """The winner's, then the loser's. They are equal if a tiebreak decided it."""


@frozen
class Dropped(Event):
    """A contest ends at no cost: it was withdrawn, or one of its sides left."""

    type: Literal["dropped"] = "dropped"
    seat: Seat


@frozen
class Burned(Event):
    type: Literal["burned"] = "burned"
    seat: Seat
    stat: Stat
    cause: Cause
    out: bool


@frozen
class Drew(Event):
    """A new confidence card."""

    type: Literal["drew"] = "drew"
    seat: Seat
    card: Card


@frozen
class InitiativeDrawn(Event):
    type: Literal["initiative_drawn"] = "initiative_drawn"
    order: tuple[tuple[str, tuple[Card, ...]], ...]
    """Each side with the cards that it drew, the first to go first."""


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
    Helped,
    Settled,
    Dropped,
    Burned,
    Drew,
    InitiativeDrawn,
)
