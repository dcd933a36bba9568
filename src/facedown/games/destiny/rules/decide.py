"""Which rule judges which move."""

from collections.abc import Callable
from typing import Any

from facedown.engine.base import Move, Seat
from facedown.engine.guards import require
from facedown.engine.turn import Turn
from facedown.games.destiny import moves
from facedown.games.destiny.events import Titled
from facedown.games.destiny.rules import challenges, characters, guards, hands
from facedown.games.destiny.state import DestinyState
from facedown.games.destiny.view import seen_by


def decide(turn: Turn[DestinyState], seat: Seat, move: Move) -> None:
    _RULES[type(move)](turn, seat, move)


def arrive(turn: Turn[DestinyState], seat: Seat) -> None:
    """Nothing is dealt on joining: a hand follows from its character's suits."""


def _set_title(turn: Turn[DestinyState], seat: Seat, move: moves.SetTitle) -> None:
    require(guards.against_title(seen_by(turn.state, seat)))
    turn.emit(Titled(title=move.title))


_RULES: dict[type[Move], Callable[[Turn[DestinyState], Seat, Any], None]] = {
    moves.SetTitle: _set_title,
    moves.Create: characters.create,
    moves.Describe: characters.describe,
    moves.Damage: characters.damage,
    moves.Recover: characters.recover,
    moves.Propose: challenges.propose,
    moves.Dismiss: challenges.dismiss,
    moves.SetChallenge: challenges.set_challenge,
    moves.Withdraw: challenges.withdraw,
    moves.Play: challenges.play,
    moves.Invoke: challenges.invoke,
    moves.Ease: challenges.ease,
    moves.Concede: challenges.concede,
    moves.Swap: hands.swap,
    moves.Refresh: hands.refresh,
}
