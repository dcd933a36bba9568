"""The chance beside each choice, counting every card that the viewer has not seen as alike."""

from collections.abc import Callable, Iterator

from facedown.engine.base import Offer
from facedown.engine.cards import RANKS, Card
from facedown.games.stack import moves
from facedown.games.stack.offers import offers
from facedown.games.stack.state.contest import Side, verdict
from facedown.games.stack.state.deck import Tally, counted
from facedown.games.stack.state.sheet import high
from facedown.games.stack.view import StackView

EACH_RANK = tuple(Card.of(f"{rank}S") for rank in RANKS)
# Both sides of a tiebreak draw from the same deck, so it is an even chance.
_WORTH = {"wins": 1.0, "ties": 0.5, "loses": 0.0}


def beating(total: int, against: int) -> float:
    return _WORTH[verdict(total, against)]


def over_a_draw(tally: Tally, chance: Callable[[Card], float]) -> float:
    """The chance of something that depends on one card drawn from these."""
    parts = (count * chance(card) for card, count in zip(EACH_RANK, tally, strict=True) if count)
    return sum(parts) / sum(tally)


def beating_a_draw(total: int, tally: Tally) -> float:
    return over_a_draw(tally, lambda card: beating(total, high(card)))


def chances(view: StackView) -> dict[str, float]:
    """Of winning with no further help.

    The keys are `place.CARD`, `act`, `resist.STAT`, `help.SEAT.STAT`, `accept.SEAT` and, for
    a filled stat, `call_action.SEAT.STAT`.
    """
    if view.status == "over" or view.role is None:
        return {}
    tally = counted(view.unseen, view.hand, -1)
    return dict(chance for offer in offers(view) for chance in _of(offer, view, tally))


def _of(offer: Offer, view: StackView, tally: Tally) -> Iterator[tuple[str, float]]:
    move, outcome = offer.move, offer.outcome
    match move:
        case moves.Place():
            yield f"place.{move.card}", beating_a_draw(outcome.value, tally)
        case moves.CallAction():
            for stat, slot in view.players[move.player].stats.items():
                if slot and not slot.face_down:
                    yield f"call_action.{move.player}.{stat}", beating_a_draw(slot.value, tally)
        case moves.Act() | moves.Resist():
            contest = view.contest(view.seat or "")
            assert contest is not None
            chance = _against(contest.opponent(view.seat), outcome.play.value, view, tally)
            if chance is not None:
                yield "act" if move.type == "act" else f"resist.{outcome.stat}", chance
        case moves.Help():
            yield f"help.{move.player}.{move.stat}", _WORTH[outcome.verdict]
        case moves.Accept() if outcome.verdict:
            yield f"accept.{move.helper}", _WORTH[outcome.verdict]
        case moves.Accept():
            # Their card must beat the shortfall, which is the shortfall failing to beat a draw.
            yield f"accept.{move.helper}", 1 - beating_a_draw(outcome.against - outcome.base, tally)


def _against(other: Side, value: int, view: StackView, tally: Tally) -> float | None:
    if other.seat is None:
        return beating_a_draw(value, tally)
    if other.stat is None:
        return None  # That is a player's choice, not a matter of chance.
    slot = view.players[other.seat].stats[other.stat]
    return beating(value, slot.value) if slot else beating_a_draw(value, tally)
