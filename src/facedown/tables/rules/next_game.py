"""Judges starting another game with the same people."""

from facedown.engine import referee
from facedown.engine.base import Seat
from facedown.engine.common import Join
from facedown.engine.errors import Refused
from facedown.engine.words import _
from facedown.tables import moves as m
from facedown.tables.rules.draft import Draft


def decide(draft: Draft, move: m.PlayAgain) -> None:
    game = draft.library.game(move.game)
    if not draft.over:
        raise Refused("still_playing", _("Finish this game before starting another."))
    order, room = _rotated(draft), draft.room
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


def _rotated(draft: Draft) -> list[Seat]:
    """The seats in the order in which they get roles: the next person along narrates."""
    room = draft.room
    narrator = draft.state.cast.holder(draft.game.narrator.id)
    people, bots = room.people, [seat for seat in room.seats if seat in room.stand_ins]
    if narrator in bots:  # nobody wanted the job, so only the people's roles go round
        bots.remove(narrator)
        turn = len(draft.history.chapters) % max(len(people), 1)
        return [narrator, *people[turn:], *people[:turn], *bots]
    turn = people.index(narrator) + 1 if narrator in people else 0
    return [*people[turn:], *people[:turn], *bots]
