"""Judges starting another game with everyone at the table, and who may wait for it."""

from facedown.engine import referee
from facedown.engine.base import Seat
from facedown.engine.common import Join
from facedown.engine.errors import Refused
from facedown.engine.guards import Objection, objection
from facedown.engine.seating import MAX_PLAYERS
from facedown.engine.words import _
from facedown.tables import moves as m
from facedown.tables.log.room import Room
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, mover: Seat, move: m.PlayAgain) -> None:
    game = draft.library.game(move.game)
    if not draft.over:
        raise Refused("still_playing", _("Finish this game before starting another."))
    # Where play goes on with no page open, a long silence does not show that anyone has gone.
    gone = draft.absence(mover).gone if mover in draft.present else ()
    order, room = sorted(_rotated(draft), key=lambda seat: seat in gone), draft.room
    if room.stand_ins and game.improv is None:
        raise Refused("no_stand_ins", _("{game} cannot be played with bots.", game=game.title))
    if game is draft.game:
        options = draft.history.chapter.options
    elif game.improv and order[0] in room.stand_ins:
        options = game.read_options(game.improv.solo_options)
    else:
        options = game.options()
    draft.start(game, options)
    for seat in order:
        draft.play(seat, Join(role=referee.open_roles(game, draft.state.cast.roles)[0].id))


def against_waiting(room: Room) -> Objection | None:
    """The next game must have a role for everyone."""
    if len(room.seats) > MAX_PLAYERS:
        return objection(
            "full", _("The game is full: it seats {n} besides the narrator.", n=MAX_PLAYERS)
        )
    return None


def _rotated(draft: Draft) -> list[Seat]:
    """The seats in the order in which they get roles: the next person along narrates.

    Those who came after the end go behind those who played, so nobody narrates on arrival.
    """
    room, cast = draft.room, draft.state.cast
    narrator = cast.holder(draft.game.narrator.id)
    people = [seat for seat in room.people if seat in cast.roles]
    newcomers = [seat for seat in room.people if seat not in cast.roles]
    bots = [seat for seat in room.seats if seat in room.stand_ins]
    if narrator in bots:  # nobody wanted the job, so only the people's roles go round
        bots.remove(narrator)
        turn = len(draft.history.chapters) % max(len(people), 1)
        return [narrator, *people[turn:], *people[:turn], *newcomers, *bots]
    turn = people.index(narrator) + 1 if narrator in people else 0
    return [*people[turn:], *people[:turn], *newcomers, *bots]
