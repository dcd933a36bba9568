"""Judges starting another game with everyone at the table, and who may wait for it."""

from facedown.engine import referee
from facedown.engine.base import Options, Seat
from facedown.engine.common import Join
from facedown.engine.errors import Refused
from facedown.engine.game import AnyGame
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
    if draft.room.stand_ins and game.improv is None:
        raise Refused("no_stand_ins", _("{game} cannot be played with bots.", game=game.title))
    if move.keep:
        _next_chapter(draft, game)
    else:
        _something_new(draft, game, mover)


def against_waiting(room: Room) -> Objection | None:
    """The next game must have a role for everyone."""
    if len(room.seats) > MAX_PLAYERS:
        return objection(
            "full", _("The game is full: it seats {n} besides the narrator.", n=MAX_PLAYERS)
        )
    return None


def _something_new(draft: Draft, game: AnyGame, mover: Seat) -> None:
    # Where play goes on with no page open, a long silence does not show that anyone has gone.
    gone = draft.absence(mover).gone if mover in draft.present else ()
    order = sorted(_rotated(draft), key=lambda seat: seat in gone)
    draft.start(game, _options(draft, game, order[0]))
    for seat in order:
        draft.play(seat, Join(role=referee.open_roles(game, draft.state.cast.roles)[0].id))


def _next_chapter(draft: Draft, game: AnyGame) -> None:
    """Characters come back by the game's own moves, as if each player had made theirs again.

    If the narrator has left, the role is left open, so that nobody loses a character to it.
    """
    room, before = draft.room, draft.game
    ending = before.public(draft.state)
    roles = {seat: role for seat, role in ending.roles.items() if seat in room.seats}
    narrator = next((seat for seat in roles if roles[seat] == before.narrator.id), None)
    if game is not before:
        roles = {narrator: game.narrator.id} if narrator else {}
    pack = room.pack if room.pack in draft.library.packs_for(game) else ""
    draft.start(game, _options(draft, game, narrator), pack, keep=True)
    for seat, role in roles.items():
        draft.play(seat, Join(role=role))
    others = [seat for seat in room.seats if seat not in roles]
    for seat in sorted(others, key=lambda seat: seat in room.stand_ins):
        vacant = referee.open_roles(game, draft.state.cast.roles)
        role = next((role.id for role in vacant if role is not game.narrator), game.narrator.id)
        draft.play(seat, Join(role=role))
    if game is before and game.carry_over:
        for seat in roles:
            if move := game.carry_over(ending, seat):
                draft.play(seat, move)


def _options(draft: Draft, game: AnyGame, narrator: Seat | None) -> Options:
    if game is draft.game:
        return draft.history.chapter.options
    if game.improv and narrator in draft.room.stand_ins:
        return game.read_options(game.improv.solo_rules(draft.room.length))
    return game.options()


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
