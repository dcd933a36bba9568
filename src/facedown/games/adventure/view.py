"""What a seat sees of the journey: the same as everyone else."""

from functools import lru_cache

from facedown.engine.base import Seat, View
from facedown.engine.cards import Card
from facedown.engine.words import Words, plainly
from facedown.games.adventure import places
from facedown.games.adventure.legs import planned_legs
from facedown.games.adventure.rules.stakes import SETBACKS, Stakes, stakes, winner_after
from facedown.games.adventure.state import (
    ADVENTURER,
    MC,
    HouseRules,
    Journey,
    Phase,
    Result,
    Route,
    Winner,
)


class AdventureView(View):
    options: HouseRules
    route: Route | None
    phase: Phase
    mc: Seat | None
    adventurer: Seat | None
    force: Seat | None
    """Whose job it is, or will be next: the MC's, while there is no Force."""
    speaker: Seat | None
    proposal: str | None
    cards_left: int
    drawn: tuple[Card, ...]
    results: tuple[Result, ...]
    """What came of each drawn card."""
    successes: int
    winner: Winner | None
    proposals: int
    referrals: int

    def place(self, name: str) -> Words:
        return places.place(name)

    @property
    def heading(self) -> Words:
        return places.title(self.route) if self.route else ""

    @property
    def objective(self) -> Words:
        return self.heading

    @property
    def reds_left(self) -> int:
        return self.options.pack // 2 - sum(card.red for card in self.drawn)

    @property
    def legs(self) -> int:
        return planned_legs(self.options)

    @property
    def legs_to_go(self) -> int:
        return self.legs - self.successes

    @property
    def on_last_leg(self) -> bool:
        """Whether the planned distance is all but made, so that the MC should call it final."""
        return self.legs_to_go <= 1

    @property
    def just_set_back(self) -> bool:
        return bool(self.results) and self.results[-1] in SETBACKS

    @property
    def to_say(self) -> str | None:
        """What it is the viewer's turn to put into words, if anything."""
        if self.seat is None or self.seat != self.speaker:
            return None
        return "destination" if self.phase == "setup" else self.phase

    @property
    def at_stake(self) -> Stakes:
        """What the next card will bring, unless the MC calls it final."""
        return stakes(self.phase, self.successes, self.options.legs)

    def may_end(self, at_stake: Stakes) -> bool:
        """Whether somebody could win on this draw."""
        return winner_after(at_stake.red, self.cards_left - 1) is not None

    def is_hopeless(self, at_stake: Stakes) -> bool:
        """Whether the Forces win after this draw, even if the card is red."""
        return winner_after(at_stake.red, self.cards_left - 1) == "forces"


def public(state: Journey) -> AdventureView:
    cast, route = state.cast, state.route
    phase: Phase = "over" if cast.status == "over" else state.phase
    mc, adventurer = cast.holder(MC.id), cast.holder(ADVENTURER.id)
    force = mc if state.turn is None else state.turn
    speaker = None if phase == "over" else force if is_job(phase) else adventurer
    awaited = speaker if state.proposal is None or phase == "over" else mc
    return AdventureView(
        roles=cast.roles,
        status=cast.status,
        achieved=cast.achieved,
        waiting_on=() if awaited is None else (awaited,),
        options=state.options,
        title=_title(route) if route else "",
        route=route,
        phase=phase,
        mc=mc,
        adventurer=adventurer,
        force=force,
        speaker=speaker,
        proposal=state.proposal,
        cards_left=len(state.pack),
        drawn=state.drawn,
        results=state.results,
        successes=state.successes,
        winner=state.winner,
        proposals=state.proposals,
        referrals=state.referrals,
    )


@lru_cache(maxsize=64)  # saves a tenth of a simulated move
def _title(route: Route) -> str:
    return plainly(places.title(route))


def is_job(phase: Phase) -> bool:
    """Whether it is for a Force to speak."""
    return phase in ("failure", "obstacle")
