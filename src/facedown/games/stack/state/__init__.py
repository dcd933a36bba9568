"""The house rules, and everything about a game in progress."""

from collections.abc import Mapping
from typing import Literal

from pydantic import Field

from facedown.engine.base import Options, Role, Seat, State
from facedown.engine.cards import Pile
from facedown.engine.frozen import Frozen
from facedown.engine.words import N_, _
from facedown.games.stack.state.contest import Contest, contest_of
from facedown.games.stack.state.deck import Deck
from facedown.games.stack.state.sheet import Sheet

GM = Role(id="gm", title=_("GM"), with_article=_("the GM"), single=True)
PLAYER = Role(id="player", title=_("player"), with_article=_("a player"))


class StackOptions(Options):
    decks: int = Field(
        default=2,
        ge=1,
        le=8,
        title=N_("Decks"),
        description=N_("How many decks are shuffled together."),
    )
    failed_rescue_burns: bool = Field(
        default=False,
        title=N_("Help must win to save a stat"),
        description=N_("If you resist, get help and still lose, your stat turns face down."),
    )


PremiseDetail = Literal["title", "genre", "objective"]


class Premise(Frozen):
    """What the table has agreed that the story is."""

    title: str = ""
    genre: str = ""
    objective: str = ""
    edits: int = 0


class StackState(State):
    options: StackOptions
    deck: Deck
    hands: Mapping[Seat, Pile]
    players: Mapping[Seat, Sheet]
    premise: Premise = Premise()
    contests: tuple[Contest, ...] = ()
    latest: Contest | None = None
    """The contest that settled last, for the table to look at."""
    initiative: tuple[str, ...] | None = None
    initiative_tied: bool = False
    calls_at_initiative: int = 0
    # How many there have been of each, so that every one has a number of its own.
    sheets: int = 0
    calls: int = 0
    pledges: int = 0
    initiatives: int = 0

    def contest(self, seat: Seat) -> Contest:
        """The contest of a seat that is known to have one."""
        contest = contest_of(self.contests, seat)
        assert contest is not None
        return contest


def start(options: StackOptions) -> StackState:
    deck = Deck()
    for _deck in range(options.decks):
        deck = deck.restocked(new_deck=True)
    return StackState(options=options, deck=deck, hands={}, players={})
