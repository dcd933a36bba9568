"""Who may come, go, change roles or end the game: the guards of the moves that all games share."""

from collections.abc import Mapping

from facedown.engine.base import Cast, Role, Seat
from facedown.engine.game import AnyGame
from facedown.engine.guards import Objection, objection
from facedown.engine.words import _

MAX_PLAYERS = 12
"""Besides the narrator."""

Roles = Mapping[Seat, str]


def others(roles: Roles, seat: Seat) -> Roles:
    return {other: role for other, role in roles.items() if other != seat}


def against_playing(cast: Cast) -> Objection | None:
    if cast.status == "over":
        return objection("over", _("The game is over, though the story stays open."))
    return None


def against_seat(roles: Roles, seat: Seat) -> Objection | None:
    return None if seat in roles else objection("not_seated", _("Join the game first."))


def against_newcomer(game: AnyGame, roles: Roles, role: Role) -> Objection | None:
    held = list(roles.values())
    if role.single and role.id in held:
        return objection("role_taken", _("Someone is already {role}.", role=role.with_article))
    if role is not game.narrator and len(held) - held.count(game.narrator.id) >= MAX_PLAYERS:
        return objection(
            "full", _("The game is full: it seats {n} besides the narrator.", n=MAX_PLAYERS)
        )
    return None


def against_join(game: AnyGame, roles: Roles, seat: Seat, role: Role) -> Objection | None:
    if seat in roles:
        return objection("already_seated", _("You have already joined this game."))
    return against_newcomer(game, roles, role)


def against_take_role(game: AnyGame, roles: Roles, seat: Seat, role: Role) -> Objection | None:
    if roles[seat] == role.id:
        return objection("same_role", _("That is your role already."))
    return against_newcomer(game, others(roles, seat), role)


def against_hand_over(game: AnyGame, roles: Roles, seat: Seat) -> Objection | None:
    if not game.role(roles[seat]).single:
        return objection("wrong_role", _("To give away this role, hand over the whole seat."))
    return None


def against_heir(game: AnyGame, roles: Roles, seat: Seat, heir: Seat) -> Objection | None:
    # Never the narrator, whose role the giver would be seizing.
    if heir == seat or heir not in roles or roles[heir] == game.narrator.id:
        return objection("wrong_seat", _("Your role can only go to another of the players."))
    return None


def against_end(game: AnyGame, roles: Roles, seat: Seat) -> Objection | None:
    if roles[seat] != game.narrator.id:
        narrator = game.narrator.with_article
        return objection("wrong_role", _("Only {role} can end the game.", role=narrator))
    return None
