"""Judges each move. Whatever refuses comes before whatever draws."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from facedown.engine.base import Move, Seat
from facedown.engine.cards import Card
from facedown.engine.guards import require
from facedown.games.stack import events, moves
from facedown.games.stack.rules import guards, showdown
from facedown.games.stack.rules.draws import StackTurn, draw_two, draws
from facedown.games.stack.state import GM
from facedown.games.stack.state.contest import contest_of
from facedown.games.stack.state.sheet import high, low


def decide(turn: StackTurn, seat: Seat, move: Move) -> None:
    _RULES[type(move)](turn, seat, move)


def arrive(turn: StackTurn, seat: Seat) -> None:
    if not _is_gm(turn, seat):
        turn.emit(events.Dealt(seat=seat, cards=draw_two(turn), again=False))


def depart(turn: StackTurn, seat: Seat) -> None:
    if _is_gm(turn, seat):
        return
    contest = contest_of(turn.state.contests, seat)
    others: tuple[Seat, ...] = ()
    if contest and contest.side(seat).seat == seat:
        turn.emit(events.Dropped(seat=seat))
        others = tuple(other for other in contest.seats if other != seat)
    turn.emit(events.Retired(seat=seat))
    # A confidence card that was shown has filled its stat for good, so its owner needs another.
    showdown.refill(turn, others)


def _set_premise(turn: StackTurn, seat: Seat, move: moves.SetPremise) -> None:
    turn.emit(events.PremiseSet(text=move.text, **_changes(move, turn.state.premise)))


def _describe(turn: StackTurn, seat: Seat, move: moves.Describe) -> None:
    require(guards.against_describing(turn.state, seat))
    turn.emit(events.Described(seat=seat, **_changes(move, turn.state.players[seat].character)))


def _place(turn: StackTurn, seat: Seat, move: moves.Place) -> None:
    require(guards.against_placing(turn.state, seat, move.card, turn.state.hands.get(seat, ())))
    turn.emit(events.Placed(seat=seat, stat=move.stat, card=move.card, value=low(move.card)))


def _propose(turn: StackTurn, seat: Seat, move: moves.Propose) -> None:
    require(guards.against_proposing(turn.state, seat, move.stat))
    turn.emit(events.Proposed(seat=seat, stat=move.stat, text=move.text))


def _dismiss(turn: StackTurn, seat: Seat, move: moves.Dismiss) -> None:
    require(guards.against_dismissing(turn.state, seat, move.player))
    turn.emit(events.Dismissed(seat=move.player))


def _call_action(turn: StackTurn, seat: Seat, move: moves.CallAction) -> None:
    require(guards.against_calling_action(turn.state, seat, move.player, move.stat, move.against))
    turn.emit(
        events.ActionCalled(seat=move.player, stat=move.stat, against=move.against, text=move.text)
    )
    showdown.lapse_offers(turn, (move.player, move.against))


def _call_resist(turn: StackTurn, seat: Seat, move: moves.CallResist) -> None:
    require(guards.against_calling_resist(turn.state, seat, move.players))
    turn.emit(events.ResistCalled(seats=move.players, text=move.text))
    showdown.lapse_offers(turn, move.players)


def _act(turn: StackTurn, seat: Seat, move: moves.Act) -> None:
    require(guards.against_acting(turn.state, seat))
    contest = turn.state.contest(seat)
    stat = contest.side(seat).stat
    assert stat is not None
    showdown.answer(turn, contest, seat, stat)


def _resist(turn: StackTurn, seat: Seat, move: moves.Resist) -> None:
    require(guards.against_resisting(turn.state, seat, move.stat))
    showdown.answer(turn, turn.state.contest(seat), seat, move.stat)


def _withdraw(turn: StackTurn, seat: Seat, move: moves.Withdraw) -> None:
    require(guards.against_withdrawing(turn.state, seat, move.player))
    turn.emit(events.Dropped(seat=move.player))


def _help(turn: StackTurn, seat: Seat, move: moves.Help) -> None:
    require(guards.against_helping(turn.state, seat, move.player, move.stat))
    if turn.state.contest(move.player).side(move.player).acts:
        turn.emit(events.Pledged(seat=move.player, helper=seat, stat=move.stat))
    else:
        showdown.give_help(turn, move.player, seat, move.stat)


def _retract(turn: StackTurn, seat: Seat, move: moves.Retract) -> None:
    require(guards.against_retracting(turn.state, seat, move.player))
    turn.emit(events.Retracted(seat=move.player, helper=seat))


def _accept(turn: StackTurn, seat: Seat, move: moves.Accept) -> None:
    require(guards.against_accepting(turn.state, seat, move.helper))
    pledge = turn.state.contest(seat).pledge(move.helper)
    assert pledge is not None
    showdown.give_help(turn, seat, pledge.helper, pledge.stat)


def _settle(turn: StackTurn, seat: Seat, move: moves.Settle) -> None:
    require(guards.against_settling(turn.state, seat, move.player))
    contest = turn.state.contest(move.player)
    showdown.settle(turn, contest, contest.side(move.player))


def _initiative(turn: StackTurn, seat: Seat, move: moves.Initiative) -> None:
    require(guards.against_initiative(turn.state, seat, move.sides))
    cards = draws(turn)
    drawn: dict[str, tuple[Card, ...]] = dict.fromkeys(move.sides, ())

    def standing(side: str) -> tuple[int, ...]:
        return tuple(map(high, drawn[side]))

    tied = move.sides
    while tied:
        for side in tied:
            drawn[side] += (next(cards),)
        level = Counter(map(standing, tied))
        tied = tuple(side for side in tied if level[standing(side)] > 1)
    order = sorted(drawn, key=standing, reverse=True)
    turn.emit(events.InitiativeDrawn(order=tuple((side, drawn[side]) for side in order)))


def _deal_in(turn: StackTurn, seat: Seat, move: moves.DealIn) -> None:
    require(guards.against_dealing_in(turn.state, seat, move.player))
    turn.emit(events.Retired(seat=move.player))
    turn.emit(events.Dealt(seat=move.player, cards=draw_two(turn), again=True))


def _is_gm(turn: StackTurn, seat: Seat) -> bool:
    return turn.state.cast.roles[seat] == GM.id


def _changes(move: moves.SetPremise | moves.Describe, before: object) -> dict[str, Any]:
    given = move.model_dump(exclude={"type", "prompt", "text", "clear"})
    changed = {key: text for key, text in given.items() if text and text != getattr(before, key)}
    blank = (key for key, text in given.items() if not text and getattr(before, key))
    return {**changed, "cleared": tuple(key for key in blank if key in move.clear)}


_RULES: dict[type[Move], Callable[[StackTurn, Seat, Any], None]] = {
    moves.SetPremise: _set_premise,
    moves.Describe: _describe,
    moves.Place: _place,
    moves.Propose: _propose,
    moves.Dismiss: _dismiss,
    moves.CallAction: _call_action,
    moves.CallResist: _call_resist,
    moves.Act: _act,
    moves.Resist: _resist,
    moves.Withdraw: _withdraw,
    moves.Help: _help,
    moves.Retract: _retract,
    moves.Accept: _accept,
    moves.Settle: _settle,
    moves.Initiative: _initiative,
    moves.DealIn: _deal_in,
}
