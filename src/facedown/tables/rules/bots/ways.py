"""Judges the ways on that a bot narrator offers. The first to tap chooses for everyone."""

from collections.abc import Sequence

from facedown.engine.base import Offer, Seat, View
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.engine.words import _
from facedown.tables import events as e
from facedown.tables import moves as m
from facedown.tables.log.chapters.choices import Choice
from facedown.tables.log.history import History
from facedown.tables.log.room import Room
from facedown.tables.rules import pause
from facedown.tables.rules.draft import Draft


class Way(Frozen):
    label: str


def open_choice(history: History, view: View) -> Choice | None:
    """The choice that is before the table, unless the game or the bot that asked has gone."""
    choice = history.chapter.choices.open
    return (
        choice
        if choice and view.status != "over" and choice.seat in history.room.stand_ins
        else None
    )


def choosers(view: View, room: Room) -> list[Seat]:
    return [seat for seat in room.people if seat in view.roles]


def offers(history: History, choice: Choice) -> Sequence[Offer]:
    prompt = _prompt(history, choice)
    return [
        Offer(move=m.ChooseWay(way=way, prompt=prompt), outcome=Way(label=label), due=True)
        for way, label in enumerate(choice.ways)
    ]


def offer(draft: Draft, seat: Seat, move: m.OfferWays) -> None:
    draft.emit(e.WaysOffered(seat=seat, ways=move.ways))


def choose(draft: Draft, seat: Seat, move: m.ChooseWay) -> None:
    pause.require_going_on(draft)
    view = draft.game.public(draft.state)
    if (choice := open_choice(draft.history, view)) is None:
        raise Refused("stale", _("There is no choice open now. Someone may have been first."))
    if move.prompt not in (None, _prompt(draft.history, choice)):
        raise Refused("stale", _("The game moved on just before that tap, so nothing was done."))
    if not draft.by_stand_in and seat not in choosers(view, draft.room):
        raise Refused("wrong_role", _("Take your seat back from the bot to choose."))
    if move.way >= len(choice.ways):
        raise Refused("no_such_way", _("That is not one of the ways on."))
    by = None if draft.by_stand_in else seat
    draft.emit(e.WayChosen(by=by, way=move.way, label=choice.ways[move.way]))


def _prompt(history: History, choice: Choice) -> str:
    return f"way.{choice.entry}.{history.epoch}"
