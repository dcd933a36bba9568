"""Judges each move of a journey."""

from facedown.engine.base import Seat
from facedown.engine.guards import require
from facedown.engine.turn import Turn
from facedown.games.adventure.events import Begun, Described, Drawn, Proposed, Referred, Won
from facedown.games.adventure.moves import (
    AdventureMove,
    Begin,
    Describe,
    Draw,
    Pass,
    Propose,
    Refer,
)
from facedown.games.adventure.rules import guards
from facedown.games.adventure.rules.rotation import finish_job, force_after
from facedown.games.adventure.rules.stakes import FINAL_ATTEMPT, stakes, winner_after
from facedown.games.adventure.state import UNWRITTEN, Journey
from facedown.games.adventure.view import AdventureView, public

"""What is recorded when the places are only said aloud."""


def decide(turn: Turn[Journey], seat: Seat, move: AdventureMove) -> None:
    seen = public(turn.state).holding(seat, ())
    match move:
        case Begin():
            require(guards.against_begin(seen))
            origin = move.origin or UNWRITTEN.origin
            destination = move.destination or UNWRITTEN.destination
            turn.emit(Begun(seat=seat, origin=origin, destination=destination))
        case Propose():
            require(guards.against_propose(seen))
            again = seen.proposal is not None
            turn.emit(Proposed(seat=seat, text=move.text, replaces=again))
        case Draw():
            require(guards.against_draw(seen))
            if move.final:
                require(guards.against_final(seen))
            _draw(turn, seen, final=move.final)
        case Describe():
            require(guards.against_describe(seen))
            turn.emit(Described(seat=seat, text=move.text))
            finish_job(turn)
        case Pass():
            require(guards.against_pass(seen))
            assert seen.force is not None
            turn.emit(Referred(seat=seat, force=force_after(seen.roles, seen.force)))
        case Refer():
            require(guards.against_refer(seen))
            require(guards.against_force(seen, move.force))
            turn.emit(Referred(seat=seat, force=move.force))


def _draw(turn: Turn[Journey], seen: AdventureView, *, final: bool) -> None:
    assert seen.speaker is not None
    at_stake = stakes(seen.phase, seen.successes, seen.options.legs, final=final)
    card = turn.pick(turn.state.pack)
    result = at_stake.red if card.red else at_stake.black
    turn.emit(
        Drawn(
            speaker=seen.speaker,
            card=card,
            result=result,
            final=at_stake is FINAL_ATTEMPT,
            cards_left=seen.cards_left - 1,
        )
    )
    if seen.phase == "obstacle":
        finish_job(turn)
    if winner := winner_after(result, len(turn.state.pack)):
        turn.emit(Won(winner=winner))
