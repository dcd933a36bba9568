"""What one seat may know: its own hand, and what lies face up on the table."""

from collections.abc import Mapping

from pydantic import SkipValidation

from facedown.engine.cards import Pile
from facedown.engine.parts import Seat, View
from facedown.games.destiny.events import Answered
from facedown.games.destiny.state import PLAYER, DestinyState, HouseRules, Sheet
from facedown.games.destiny.suits import Suit


class DestinyView(View):
    options: HouseRules
    titles: int
    """How often a title has been given."""
    retired: int
    """How many characters the viewer has had before."""
    players: SkipValidation[Mapping[Seat, Sheet]]
    piles: Mapping[Suit, int]
    discards: SkipValidation[Mapping[Suit, Pile]]
    """Those that lie face up, oldest first."""
    latest: Answered | None
    """How the latest challenge came out."""


def view(state: DestinyState, seat: Seat | None) -> DestinyView:
    return DestinyView(
        seat=seat,
        roles=state.cast.roles,
        status=state.cast.status,
        achieved=state.cast.achieved,
        hand=() if seat is None else state.hands.get(seat, ()),
        waiting_on=_waiting_on(state),
        options=state.options,
        title=state.title,
        titles=state.titles,
        retired=state.retired.count(seat),
        players=state.sheets,
        piles={suit: len(pile) for suit, pile in state.piles.items()},
        discards=state.discards,
        latest=state.latest,
    )


def _waiting_on(state: DestinyState) -> tuple[Seat, ...]:
    if state.cast.status == "over":
        return ()
    players, sheets = state.cast.holders(PLAYER.id), state.sheets
    return tuple(seat for seat in players if seat not in sheets or sheets[seat].challenge)
