"""The Forces' turns, and what becomes of them when people come and go."""

from collections.abc import Mapping

from facedown.engine.base import Seat
from facedown.engine.turn import Turn
from facedown.games.adventure.events import Dropped, Turned
from facedown.games.adventure.state import FORCE, Journey
from facedown.games.adventure.view import public


def forces(roles: Mapping[Seat, str]) -> tuple[Seat, ...]:
    return tuple(seat for seat, role in roles.items() if role == FORCE.id)


def force_after(roles: Mapping[Seat, str], force: Seat) -> Seat:
    """The next in joining order. A lone Force follows itself."""
    order = forces(roles)
    return order[(order.index(force) + 1) % len(order)]


def finish_job(turn: Turn[Journey]) -> None:
    done = turn.state.turn
    if done is not None and (following := force_after(turn.state.cast.roles, done)) != done:
        turn.emit(Turned(force=following))


def arrive(turn: Turn[Journey], seat: Seat) -> None:
    state = turn.state
    if state.cast.roles[seat] == FORCE.id and state.turn is None:
        if state.phase == "obstacle" and state.proposal is not None:
            turn.emit(Dropped())
        turn.emit(Turned(force=seat))


def depart(turn: Turn[Journey], seat: Seat) -> None:
    state = turn.state
    if state.proposal is not None and public(state).speaker == seat:
        turn.emit(Dropped())
    if state.turn == seat:
        following = force_after(state.cast.roles, seat)
        turn.emit(Turned(force=None if following == seat else following))
