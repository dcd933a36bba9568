"""Runs any game: judges the moves that all games share, and hands the rest to the game."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any

from facedown.engine.base import Event, Move, Offer, Role, Seat, View, made
from facedown.engine.common import End, Ended, HandOver, Join, Joined, Leave, Left, TakeRole
from facedown.engine.dealer import Dealer
from facedown.engine.errors import Refused
from facedown.engine.frozen import replace
from facedown.engine.game import AnyGame, Game
from facedown.engine.turn import S, Turn
from facedown.engine.words import Told, Who, told

MAX_PLAYERS = 12
"""Besides the narrator."""

Roles = Mapping[Seat, str]


def play(game: Game[S, Any], state: S, seat: Seat, move: Move, dealer: Dealer) -> Turn[S]:
    """Judge a move. The turn holds its events and the state after them."""
    turn = Turn(state, partial(evolve, game), dealer)
    roles = state.cast.roles
    if state.cast.status == "over":
        raise Refused("over", "The game is over, though the story stays open.")
    if seat not in roles and not isinstance(move, Join):
        raise Refused("not_seated", "Join the game first.")
    match move:
        case Join():
            role = game.role(move.role)
            if seat in roles:
                raise Refused("already_seated", "You have already joined this game.")
            _require_room(game, roles, role)
            _recast(game, turn, {seat: role.id})
        case Leave():
            _unseat(game, turn, seat, for_good=True)
        case TakeRole():
            role = game.role(move.role)
            if roles[seat] == role.id:
                raise Refused("same_role", "That is your role already.")
            _require_room(game, _others(roles, seat), role)
            _recast(game, turn, {seat: role.id})
        case HandOver():
            if not game.role(roles[seat]).single:
                raise Refused("wrong_role", "To give away this role, hand over the whole seat.")
            if move.to not in _heirs(game, roles, seat):
                raise Refused("wrong_seat", "Your role can only go to another of the players.")
            _recast(game, turn, {move.to: roles[seat], seat: roles[move.to]})
        case End():
            state.cast.require(seat, game.narrator, "end the game")
            turn.emit(Ended(achieved=move.achieved))
        case _:
            game.decide(turn, seat, move)
    return turn


def evolve(game: Game[S, Any], state: S, event: Event) -> S:
    match event:
        case Joined():
            cast = replace(state.cast, roles={**state.cast.roles, event.seat: event.role})
        case Left():
            cast = replace(state.cast, roles=_others(state.cast.roles, event.seat))
        case Ended():
            cast = replace(state.cast, status="over", achieved=event.achieved)
        case _:
            return game.evolve(state, event)
    return replace(state, cast=cast)


def tell(game: AnyGame, event: Event) -> Told | None:
    match event:
        case Joined():
            return told(Who(event.seat), f" joins as {game.role(event.role).with_article}.")
        case Left(for_good=True):
            return told(Who(event.seat), " leaves the game.")
        case Left():
            return None  # they join again at once, in their new role
        case Ended(achieved=True):
            return told("The game ends in triumph.", tone="good")
        case Ended():
            return told("The game ends.")
        case _:
            return game.tell(event)


def offers(game: AnyGame, view: View) -> list[Offer]:
    """Everything that the viewer can do now: the game's own moves, then the shared ones."""
    if view.status == "over" or view.seat is None or view.role is None:
        return []
    return [*game.offers(view), *shared_offers(game, view.roles, view.seat)]


def shared_offers(game: AnyGame, roles: Roles, seat: Seat) -> Sequence[Offer]:
    return _remembered_offers(game, (*roles,), (*roles.values(),))[seat]


@lru_cache(maxsize=2048)  # asked for after every move, and changed by very few
def _remembered_offers(
    game: AnyGame, seats: tuple[Seat, ...], held: tuple[str, ...]
) -> Mapping[Seat, Sequence[Offer]]:
    roles = dict(zip(seats, held, strict=True))
    return {seat: tuple(_shared_offers(game, roles, seat)) for seat in seats}


def _shared_offers(game: AnyGame, roles: Roles, seat: Seat) -> Iterator[Offer]:
    held = game.role(roles[seat])
    prompt = held.id
    if held is game.narrator:
        yield Offer(move=made(End, prompt=prompt), choices={"achieved": (False, True)})
    if held.single and (heirs := _heirs(game, roles, seat)):
        yield Offer(move=HandOver(to=heirs[0], prompt=prompt), choices={"to": heirs})
    for role in open_roles(game, _others(roles, seat)):
        if role is not held:
            yield Offer(move=made(TakeRole, role=role.id, prompt=prompt))
    yield Offer(move=made(Leave, prompt=prompt))


def require_prompt(move: Move, offered: Iterable[Offer]) -> None:
    """Refuse a tap that answers a question which is no longer being asked."""
    if not any(o.move.prompt == move.prompt and o.move.type == move.type for o in offered):
        raise Refused("stale", "The game moved on just before that tap, so nothing was done.")


def open_roles(game: AnyGame, roles: Roles) -> list[Role]:
    """The roles that a newcomer could take, the most needed first."""
    held = list(roles.values())
    full = len(held) - held.count(game.narrator.id) >= MAX_PLAYERS
    return [
        role
        for role in game.roles
        if not (role.single and role.id in held) and not (full and role is not game.narrator)
    ]


def _require_room(game: AnyGame, roles: Roles, role: Role) -> None:
    if role in open_roles(game, roles):
        return
    if role.single and role.id in roles.values():
        raise Refused("role_taken", f"Someone is already {role.with_article}.")
    raise Refused("full", f"The game is full: it seats {MAX_PLAYERS} besides the narrator.")


def _others(roles: Roles, seat: Seat) -> Roles:
    return {other: role for other, role in roles.items() if other != seat}


def _heirs(game: AnyGame, roles: Roles, seat: Seat) -> tuple[Seat, ...]:
    # Never the narrator, whose role the giver would be seizing.
    return tuple(other for other, role in _others(roles, seat).items() if role != game.narrator.id)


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
