"""A challenge from start to finish: proposed, set, made easier and answered."""

from facedown.engine.base import Seat
from facedown.engine.cards import Card
from facedown.engine.guards import require
from facedown.engine.turn import Turn
from facedown.games.destiny import events, moves
from facedown.games.destiny.outcomes import EASIER, Outcome, Reason, is_lucky, judge
from facedown.games.destiny.rules import guards
from facedown.games.destiny.rules.hands import refill_if_empty
from facedown.games.destiny.state import Challenge, DestinyState
from facedown.games.destiny.view import seen_by


def propose(turn: Turn[DestinyState], seat: Seat, move: moves.Propose) -> None:
    require(guards.against_proposing(seen_by(turn.state, seat)))
    turn.emit(events.Proposed(seat=seat, suit=move.suit, text=move.text))


def dismiss(turn: Turn[DestinyState], seat: Seat, move: moves.Dismiss) -> None:
    require(guards.against_dismissing(seen_by(turn.state, seat), move.player))
    turn.emit(events.Dismissed(seat=move.player))


def set_challenge(turn: Turn[DestinyState], seat: Seat, move: moves.SetChallenge) -> None:
    require(guards.against_challenging(seen_by(turn.state, seat), move.player))
    turn.emit(
        events.Challenged(
            seat=move.player, suit=move.suit, difficulty=move.difficulty, text=move.text
        )
    )
    refill_if_empty(turn, move.player)


def withdraw(turn: Turn[DestinyState], seat: Seat, move: moves.Withdraw) -> None:
    require(guards.against_withdrawing(seen_by(turn.state, seat), move.player))
    turn.emit(events.Withdrawn(seat=move.player))


def play(turn: Turn[DestinyState], seat: Seat, move: moves.Play) -> None:
    view = seen_by(turn.state, seat)
    require(guards.against_playing(view, move.card))
    if is_lucky(move.card):
        turn.emit(events.Banked(seat=seat, card=move.card))
        refill_if_empty(turn, seat)
        return
    challenge = view.challenge_of(seat)
    outcome, reason = judge(
        move.card, challenge.suit, challenge.difficulty, plain_miss=view.options.plain_miss
    )
    turn.emit(_answer(seat, challenge, outcome, reason, move.card))


def invoke(turn: Turn[DestinyState], seat: Seat, move: moves.Invoke) -> None:
    view = seen_by(turn.state, seat)
    require(guards.against_invoking(view, move.player))
    _make_easier(turn, move.player, view.challenge_of(move.player), move.source)


def ease(turn: Turn[DestinyState], seat: Seat, _: moves.Ease) -> None:
    view = seen_by(turn.state, seat)
    require(guards.against_easing(view))
    _make_easier(turn, seat, view.challenge_of(seat), None)


def concede(turn: Turn[DestinyState], seat: Seat, _: moves.Concede) -> None:
    view = seen_by(turn.state, seat)
    require(guards.against_conceding(view))
    turn.emit(_answer(seat, view.challenge_of(seat), "no", "conceded"))


def _make_easier(
    turn: Turn[DestinyState], seat: Seat, challenge: Challenge, source: str | None
) -> None:
    easier = EASIER[challenge.difficulty]
    turn.emit(events.Eased(seat=seat, source=source, difficulty=easier))
    if easier is None:
        turn.emit(_answer(seat, challenge, "yes", "effortless"))


def _answer(
    seat: Seat, challenge: Challenge, outcome: Outcome, reason: Reason, card: Card | None = None
) -> events.Answered:
    return events.Answered(
        seat=seat,
        suit=challenge.suit,
        difficulty=challenge.difficulty,
        card=card,
        outcome=outcome,
        reason=reason,
    )
