"""A contest: two sides, their cards, and what it costs them. All of it is public.

Every seat is sent two contests after every move, so what is unset is left out of their JSON.
"""

from collections.abc import Iterable, Sequence
from typing import Literal

from facedown.engine.base import Seat
from facedown.engine.cards import Card
from facedown.engine.frozen import Frozen, replace
from facedown.games.stack.state.sheet import Sheet, Stat, high, low

Verdict = Literal["wins", "ties", "loses"]


class Play(Frozen, gc=False):  # as the events that hold it are
    """A card as it counts in one contest."""

    card: Card
    value: int
    fills: int | None = None
    """If it is a confidence card, what the stat that it fills is worth from then on."""


class Aid(Frozen):
    """Help that has been given. It stands even if the helper leaves."""

    helper: Seat
    stat: Stat
    play: Play


class Pledge(Frozen):
    """An offer to help with an action. It names a stat, never a card."""

    number: int
    helper: Seat
    stat: Stat


class Side(Frozen, omit_defaults=True):
    """A player or, with no seat, the GM's blind draw."""

    seat: Seat | None = None
    acts: bool = False
    stat: Stat | None = None
    answered: bool = False
    play: Play | None = None
    aid: Aid | None = None
    helper_left: bool = False

    @property
    def total(self) -> int:
        return (self.play.value if self.play else 0) + (self.aid.play.value if self.aid else 0)


class Contest(Frozen, omit_defaults=True):
    number: int
    sides: tuple[Side, Side]
    """In the order in which they draw: the player before the GM, the actor before the resister."""
    seats: tuple[Seat, ...]
    """All who have a part: the sides' players, then those of their helpers who are still here."""
    text: str
    tiebreaks: tuple[tuple[Card, Card], ...] = ()
    behind: Seat | None = None
    """Who is about to lose, or has lost."""
    pledges: tuple[Pledge, ...] = ()
    lapsed: tuple[Seat, ...] = ()
    """Whose offers of help have lapsed, and have not been made again."""

    @property
    def shown(self) -> bool:
        return self.sides[0].play is not None

    @property
    def awaited(self) -> list[Seat]:
        if self.behind is not None:
            return [self.behind]
        return [side.seat for side in self.sides if side.seat is not None and not side.answered]

    @property
    def drawn(self) -> list[Card]:
        """The cards that came from the deck for this contest, and go to the discards after it."""
        cards = [card for pair in self.tiebreaks for card in pair]
        last = self.sides[1]
        return [last.play.card, *cards] if last.seat is None and last.play else cards

    def side(self, seat: Seat | None) -> Side:
        return self.sides[self.sides[0].seat != seat]

    def opponent(self, seat: Seat | None) -> Side:
        return self.sides[self.sides[0].seat == seat]

    def without(self, helper: Seat) -> "Contest":
        """After a character who is neither side has gone: an offer goes too, but help stands."""
        first, second = (
            replace(side, helper_left=True) if side.aid and side.aid.helper == helper else side
            for side in self.sides
        )
        seats = tuple(seat for seat in self.seats if seat != helper)
        return replace(self.forgetting(helper), sides=(first, second), seats=seats)

    def forgetting(self, helper: Seat) -> "Contest":
        """As if this player had never offered to help."""
        pledges = tuple(pledge for pledge in self.pledges if pledge.helper != helper)
        return replace(self, pledges=pledges, lapsed=tuple(s for s in self.lapsed if s != helper))

    def pledge(self, helper: Seat) -> Pledge | None:
        return next((pledge for pledge in self.pledges if pledge.helper == helper), None)


def contest_of(contests: Iterable[Contest], seat: Seat) -> Contest | None:
    for contest in contests:
        if seat in contest.seats:
            return contest
    return None


def play_of(sheet: Sheet, stat: Stat, hand: Sequence[Card]) -> Play:
    """A filled stat plays its value, and an open one takes the confidence card."""
    if slot := sheet.stats[stat]:
        return Play(card=slot.card, value=slot.value)
    return Play(card=hand[0], value=high(hand[0]), fills=low(hand[0]))


def verdict(total: int, against: int) -> Verdict:
    return "wins" if total > against else "ties" if total == against else "loses"


def burns(*, acts: bool, helped: bool, lost: bool, failed_rescue_burns: bool) -> bool:
    """Whether a contest turns the stat of its actor or resister face down."""
    if acts:
        return helped
    return lost and (failed_rescue_burns or not helped)
