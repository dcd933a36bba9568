"""A challenge from start to finish: proposed, set, made easier and answered."""

from facedown.engine.base import Seat
from facedown.engine.cards import Card
from facedown.engine.errors import Refused
from facedown.engine.turn import Turn
from facedown.games.destiny import events, moves
from facedown.games.destiny.outcomes import EASIER, Outcome, Reason, is_lucky, judge
from facedown.games.destiny.rules import guards
from facedown.games.destiny.rules.hands import refill_if_empty
from facedown.games.destiny.state import Challenge, DestinyState

_EASED_ALREADY = "This challenge has already been made easier, and one step is all that it gets."


def propose(turn: Turn[DestinyState], seat: Seat, move: moves.Propose) -> None:
    guards.own_sheet(turn.state, seat, "try something")
    turn.emit(events.Proposed(seat=seat, suit=move.suit, text=move.text))


def dismiss(turn: Turn[DestinyState], seat: Seat, move: moves.Dismiss) -> None:
    sheet = guards.sheet_for_either(turn.state, seat, move.player, "put a proposal aside")
    if sheet.proposal is None:
        raise Refused("no_proposal", "That player has not proposed anything.")
    turn.emit(events.Dismissed(seat=move.player))


def set_challenge(turn: Turn[DestinyState], seat: Seat, move: moves.SetChallenge) -> None:
    sheet = guards.sheet_for_storyteller(turn.state, seat, move.player, "set a challenge")
    if sheet.challenge:
        raise Refused("already_challenged", "That player has a challenge to answer first.")
    turn.emit(
        events.Challenged(
            seat=move.player, suit=move.suit, difficulty=move.difficulty, text=move.text
        )
    )
    refill_if_empty(turn, move.player)


def withdraw(turn: Turn[DestinyState], seat: Seat, move: moves.Withdraw) -> None:
    sheet = guards.sheet_for_storyteller(turn.state, seat, move.player, "withdraw a challenge")
    guards.open_challenge(sheet)
    turn.emit(events.Withdrawn(seat=move.player))


def play(turn: Turn[DestinyState], seat: Seat, move: moves.Play) -> None:
    challenge = guards.open_challenge(guards.own_sheet(turn.state, seat, "play a card"))
    guards.require_card(turn.state, seat, move.card)
    if is_lucky(move.card):
        turn.emit(events.Banked(seat=seat, card=move.card))
        refill_if_empty(turn, seat)
        return
    outcome, reason = judge(
        move.card, challenge.suit, challenge.difficulty, plain_miss=turn.state.options.plain_miss
    )
    turn.emit(_answer(seat, challenge, outcome, reason, move.card))


def invoke(turn: Turn[DestinyState], seat: Seat, move: moves.Invoke) -> None:
    sheet = guards.sheet_for_either(turn.state, seat, move.player, "invoke a competency")
    challenge = guards.open_challenge(sheet)
    if not challenge.takes_competency(turn.state.options):
        once = "Only one competency or item counts in a challenge."
        raise Refused("already_eased", once if challenge.invoked else _EASED_ALREADY)
    _make_easier(turn, move.player, challenge, move.source)


def ease(turn: Turn[DestinyState], seat: Seat, _: moves.Ease) -> None:
    sheet = guards.own_sheet(turn.state, seat, "spend a bennie")
    challenge = guards.open_challenge(sheet)
    guards.require_bennie(sheet)
    if not challenge.takes_bennie(turn.state.options):
        raise Refused("already_eased", _EASED_ALREADY)
    _make_easier(turn, seat, challenge, None)


def concede(turn: Turn[DestinyState], seat: Seat, _: moves.Concede) -> None:
    sheet = guards.own_sheet(turn.state, seat, "concede a challenge")
    challenge = guards.open_challenge(sheet)
    if not sheet.spent:
        raise Refused("must_play", "You can only concede with no cards and none to draw.")
    turn.emit(_answer(seat, challenge, "no", "conceded"))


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
