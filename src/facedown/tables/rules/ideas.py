"""Judges the moves that save preparation: stand-ins, ideas, packs, odds and the next game."""

import random
from collections.abc import Iterator
from itertools import count
from typing import Any

from facedown.engine import referee
from facedown.engine.base import Seat
from facedown.engine.common import Join
from facedown.engine.errors import Refused
from facedown.engine.improv.scene import Scene
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.rules import seats
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.names import MAX_NAME, is_free


def decide(draft: Draft, seat: Seat, move: m.PrepMove) -> None:
    match move:
        case m.AddStandIn():
            draft.room.require_host(seat, "add a bot")
            add_stand_in(draft, move.role)
        case m.AskIdea():
            _suggest(draft, seat, move.kind)
        case m.DropIdea() if seat in draft.history.chapter.ideas:
            draft.emit(e.Suggested(seat=seat, idea=None))
        case m.ChoosePack():
            draft.require_lead(seat, "choose the pack")
            if move.pack not in draft.library.packs_for(draft.game):
                raise Refused("no_such_pack", "This server has no such pack for this game.")
            draft.emit(e.PackChosen(pack=move.pack))
        case m.ShowOdds():
            draft.room.require_host(seat, "show or hide the odds")
            draft.emit(e.OddsShown(on=move.on))
        case m.PlayAgain():
            _play_again(draft, move.game)


def follow_idea(draft: Draft, seat: Seat, fate: object) -> None:
    """A form in an idea's box says whether its move has `used` the idea, or is `done` with it."""
    if fate == "used":
        draft.emit(e.IdeaUsed(seat=seat))
    elif fate == "done":
        draft.emit(e.Suggested(seat=seat, idea=None))


def scene(draft: Draft, seat: Seat) -> Scene[Any, Any]:
    view = draft.game.view(draft.state, seat)
    return Scene(
        view=view,
        offers=() if draft.over else list(draft.game.offers(view)),
        names=draft.room.names,
        people=frozenset(draft.room.people),
        notes=draft.history.chapter.notes.get(seat, {}),
        picker=draft.picker(),
    )


def add_stand_in(draft: Draft, role: str) -> None:
    draft.require_improv()
    taken = draft.room.names_besides(None)
    name = next(name for name in _stage_names(draft, role) if is_free(name, taken))
    seats.sit(draft, name, role, token=None)


def _stage_names(draft: Draft, role: str) -> Iterator[str]:
    if draft.game.role(role) is draft.game.narrator:
        yield "Narrator"
    names = draft.library.pack(draft.game, draft.room.pack).names
    yield from (name[:MAX_NAME] for name in random.sample(names, len(names)))
    yield from (f"Bot {number}" for number in count(1))


def _suggest(draft: Draft, seat: Seat, kind: str) -> None:
    improv, now = draft.require_improv(), scene(draft, seat)
    kinds = () if draft.over else improv.idea_kinds(now.view)
    if kind not in kinds:
        others = f" Choose from {', '.join(kinds)}." if kinds else ""
        raise Refused("no_such_idea", f"There is no idea of that kind for you just now.{others}")
    idea = improv.idea(now, kind)
    draft.emit(e.Suggested(seat=seat, idea=idea))
    draft.emit(e.Noted(seat=seat, drawn=tuple(now.picker.drawn), notes=idea.notes))


def _play_again(draft: Draft, name: str) -> None:
    game = draft.library.game(name)
    if not draft.over:
        raise Refused("still_playing", "Finish this game before starting another.")
    order, room = _rotated(draft), draft.room
    if room.stand_ins and game.improv is None:
        raise Refused("no_stand_ins", f"{game.title} cannot be played with bots.")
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
