"""What one seat may know: its own hand, and what lies face up on the table."""

from collections.abc import Mapping

from facedown.engine.base import Seat, View
from facedown.engine.cards import Pile
from facedown.games.destiny.events import Answered
from facedown.games.destiny.state import PLAYER, Challenge, DestinyState, HouseRules, Sheet
from facedown.games.destiny.suits import Suit


class DestinyView(View):
    options: HouseRules
    titles: int
    """How often a title has been given."""
    retired: Mapping[Seat, int]
    """How many characters each seat has had before, if any."""
    players: Mapping[Seat, Sheet]
    piles: Mapping[Suit, int]
    discards: Mapping[Suit, Pile]
    """Those that lie face up, oldest first."""
    latest: Answered | None
    """How the latest challenge came out."""
    results: tuple[Answered, ...]
    """Every answer since a challenge was last set: several may have been open at once."""

    @property
    def me(self) -> Seat:
        assert self.seat is not None, "only a seat makes moves"
        return self.seat

    @property
    def awaits_narrator(self) -> bool:
        sheets = self.players.values()
        between_challenges = bool(sheets) and not any(sheet.challenge for sheet in sheets)
        return between_challenges or any(sheet.proposal for sheet in sheets)

    def portrayal(self, seat: Seat) -> tuple[str, ...]:
        who = self.players[seat].character if seat in self.players else None
        return (who.name, *who.competencies, who.history) if who else ()

    def challenge_of(self, player: Seat) -> Challenge:
        challenge = self.players[player].challenge
        assert challenge is not None, "a guard has made sure of it"
        return challenge


def seen_by(state: DestinyState, seat: Seat) -> DestinyView:
    return public(state).holding(seat, hand(state, seat))


def hand(state: DestinyState, seat: Seat) -> Pile:
    return state.hands.get(seat, ())


def public(state: DestinyState) -> DestinyView:
    return DestinyView(
        roles=state.cast.roles,
        status=state.cast.status,
        achieved=state.cast.achieved,
        waiting_on=_waiting_on(state),
        options=state.options,
        title=state.title,
        titles=state.titles,
        retired=_retired(state) if state.retired else {},
        players=state.sheets,
        piles={suit: len(pile) for suit, pile in state.piles.items()},
        discards=state.discards,
        latest=state.latest,
        results=state.results,
    )


def _retired(state: DestinyState) -> dict[Seat, int]:
    return {seat: state.retired.count(seat) for seat in state.retired if seat in state.cast.roles}


def _waiting_on(state: DestinyState) -> tuple[Seat, ...]:
    if state.cast.status == "over":
        return ()
    players, sheets = state.cast.holders(PLAYER.id), state.sheets
    return tuple([seat for seat in players if seat not in sheets or sheets[seat].challenge])
