"""Runs any game: judges the moves that all games share, and hands the rest to the game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from facedown.engine import seating
from facedown.engine.base import Event, Move, Offer, Role, Seat, View
from facedown.engine.common import End, Ended, HandOver, Join, Joined, Leave, Left, TakeRole
from facedown.engine.dealer import Dealer
from facedown.engine.errors import Refused
from facedown.engine.frozen import replace
from facedown.engine.game import AnyGame, Game
from facedown.engine.guards import require
from facedown.engine.seating import MAX_PLAYERS as MAX_PLAYERS
from facedown.engine.seating import Roles, others
from facedown.engine.turn import S, Turn
from facedown.engine.words import Told, Who, _, told


def play(game: Game[S, Any], state: S, seat: Seat, move: Move, dealer: Dealer) -> Turn[S]:
    """Judge a move. The turn holds its events and the state after them."""
    turn = Turn(state, partial(evolve, game), dealer)
    roles = state.cast.roles
    require(seating.against_playing(state.cast))
    if not isinstance(move, Join):
        require(seating.against_seat(roles, seat))
    match move:
        case Join():
            require(seating.against_join(game, roles, seat, game.role(move.role)))
            _recast(game, turn, {seat: move.role})
        case Leave():
            _unseat(game, turn, seat, for_good=True)
        case TakeRole():
            require(seating.against_take_role(game, roles, seat, game.role(move.role)))
            _recast(game, turn, {seat: move.role})
        case HandOver():
            require(seating.against_hand_over(game, roles, seat))
            require(seating.against_heir(game, roles, seat, move.to))
            _recast(game, turn, {move.to: roles[seat], seat: roles[move.to]})
        case End():
            require(seating.against_end(game, roles, seat))
            turn.emit(Ended(achieved=move.achieved))
        case _:
            game.decide(turn, seat, move)
    return turn


def evolve(game: Game[S, Any], state: S, event: Event) -> S:
    match event:
        case Joined():
            cast = replace(state.cast, roles={**state.cast.roles, event.seat: event.role})
        case Left():
            cast = replace(state.cast, roles=others(state.cast.roles, event.seat))
        case Ended():
            cast = replace(state.cast, status="over", achieved=event.achieved)
        case _:
            return game.evolve(state, event)
    return replace(state, cast=cast)


def tell(game: AnyGame, event: Event) -> Told | None:
    match event:
        case Joined():
            role = game.role(event.role).with_article
            return told(_("{who} joins as {role}.", who=Who(event.seat), role=role))
        case Left(for_good=True):
            return told(_("{who} leaves the game.", who=Who(event.seat)))
        case Left():
            return None  # they join again at once, in their new role
        case Ended(achieved=True):
            return told(_("The game ends in triumph."), tone="good")
        case Ended():
            return told(_("The game ends."))
        case _:
            return game.tell(event)


def offers(game: AnyGame, view: View) -> list[Offer]:
    """Everything that the viewer can do now: the game's own moves, then the shared ones."""
    if view.status == "over" or view.seat is None or view.role is None:
        return []
    return [*game.offers(view), *shared_offers(game, view.roles, view.seat)]


def shared_offers(game: AnyGame, roles: Roles, seat: Seat) -> Sequence[Offer]:
    return _remembered_offers(game, (*roles,), (*roles.values(),))[seat]


@lru_cache(maxsize=2048)  # saves a fifth to a third of a move: few moves change these
def _remembered_offers(
    game: AnyGame, seats: tuple[Seat, ...], held: tuple[str, ...]
) -> Mapping[Seat, Sequence[Offer]]:
    roles = dict(zip(seats, held, strict=True))
    return {seat: tuple(_shared_offers(game, roles, seat)) for seat in seats}


def _shared_offers(game: AnyGame, roles: Roles, seat: Seat) -> Iterator[Offer]:
    prompt = roles[seat]
    if not seating.against_end(game, roles, seat):
        yield Offer(move=End(prompt=prompt), choices={"achieved": (False, True)})
    if not seating.against_hand_over(game, roles, seat):
        heirs = tuple(heir for heir in roles if not seating.against_heir(game, roles, seat, heir))
        if heirs:
            yield Offer(move=HandOver(to=heirs[0], prompt=prompt), choices={"to": heirs})
    for role in game.roles:
        if not seating.against_take_role(game, roles, seat, role):
            yield Offer(move=TakeRole(role=role.id, prompt=prompt))
    yield Offer(move=Leave(prompt=prompt))


def require_prompt(move: Move, offered: Iterable[Offer]) -> None:
    """Refuse a tap that answers a question which is no longer being asked."""
    if not any(o.move.prompt == move.prompt and o.move.type == move.type for o in offered):
        raise Refused("stale", _("The game moved on just before that tap, so nothing was done."))


def open_roles(game: AnyGame, roles: Roles) -> list[Role]:
    """The roles that a newcomer could take, the most needed first."""
    return [role for role in game.roles if not seating.against_newcomer(game, roles, role)]


def _recast(game: Game[S, Any], turn: Turn[S], new_roles: Roles) -> None:
    for seat in new_roles:
        if seat in turn.state.cast.roles:
            _unseat(game, turn, seat, for_good=False)
    for seat, role in new_roles.items():
        turn.emit(Joined(seat=seat, role=role))
        game.arrive(turn, seat)


def _unseat(game: Game[S, Any], turn: Turn[S], seat: Seat, *, for_good: bool) -> None:
    game.depart(turn, seat)
    turn.emit(Left(seat=seat, role=turn.state.cast.roles[seat], for_good=for_good))
