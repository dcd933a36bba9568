"""Judges each move. Whatever refuses comes before whatever draws."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from facedown.engine.base import Move, Seat
from facedown.engine.cards import Card
from facedown.engine.errors import Refused
from facedown.games.stack import events, moves
from facedown.games.stack.rules import guards, showdown
from facedown.games.stack.rules.draws import StackTurn, draw_two, draws
from facedown.games.stack.rules.guards import require
from facedown.games.stack.state import GM, PLAYER
from facedown.games.stack.state.contest import Contest, contest_of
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
    turn.state.cast.require(seat, PLAYER, "describe a character")
    turn.emit(events.Described(seat=seat, **_changes(move, turn.state.players[seat].character)))


def _place(turn: StackTurn, seat: Seat, move: moves.Place) -> None:
    turn.state.cast.require(seat, PLAYER, "place a card")
    if turn.state.players[seat].placed:
        raise Refused("placed", "You have placed your card. The other is your secret card.")
    if move.card not in turn.state.hands[seat]:
        raise Refused("not_in_hand", "That card is not in your hand.")
    turn.emit(events.Placed(seat=seat, stat=move.stat, card=move.card, value=low(move.card)))


def _propose(turn: StackTurn, seat: Seat, move: moves.Propose) -> None:
    turn.state.cast.require(seat, PLAYER, "say what they try")
    require(guards.to_playing(turn.state, seat, move.stat))
    turn.emit(events.Proposed(seat=seat, stat=move.stat, text=move.text))


def _dismiss(turn: StackTurn, seat: Seat, move: moves.Dismiss) -> None:
    require(guards.to_speaking_for(move.player, seat, gm=_is_gm(turn, seat)))
    sheet = turn.state.players.get(move.player)
    if not (sheet and sheet.proposal):
        raise Refused("no_proposal", "That player is not waiting to try anything.")
    turn.emit(events.Dismissed(seat=move.player))


def _call_action(turn: StackTurn, seat: Seat, move: moves.CallAction) -> None:
    turn.state.cast.require(seat, GM, "call a contest")
    require(guards.to_entering(turn.state, move.player, move.stat))
    if move.against == move.player:
        raise Refused("wrong_seat", "A player cannot act against themselves.")
    if move.against is not None:
        require(guards.to_entering(turn.state, move.against))
    turn.emit(
        events.ActionCalled(seat=move.player, stat=move.stat, against=move.against, text=move.text)
    )


def _call_resist(turn: StackTurn, seat: Seat, move: moves.CallResist) -> None:
    turn.state.cast.require(seat, GM, "call a contest")
    if len(set(move.players)) < len(move.players):
        raise Refused("wrong_seat", "Name each player only once.")
    for player in move.players:
        require(guards.to_entering(turn.state, player))
    turn.emit(events.ResistCalled(seats=move.players, text=move.text))


def _act(turn: StackTurn, seat: Seat, move: moves.Act) -> None:
    contest = _contest(turn, seat, "The GM has not called an action for you.")
    require(guards.to_answering(contest, seat, acts=True))
    stat = contest.side(seat).stat
    assert stat is not None
    showdown.answer(turn, contest, seat, stat)


def _resist(turn: StackTurn, seat: Seat, move: moves.Resist) -> None:
    contest = _contest(turn, seat, "There is nothing for you to resist.")
    require(guards.to_answering(contest, seat, acts=False))
    require(guards.to_playing(turn.state, seat, move.stat))
    showdown.answer(turn, contest, seat, move.stat)


def _withdraw(turn: StackTurn, seat: Seat, move: moves.Withdraw) -> None:
    contest = _contest(turn, move.player, "That player has no contest to withdraw.")
    require(guards.to_withdrawing(contest, seat, gm=_is_gm(turn, seat)))
    turn.emit(events.Dropped(seat=move.player))


def _help(turn: StackTurn, seat: Seat, move: moves.Help) -> None:
    turn.state.cast.require(seat, PLAYER, "help")
    contest = _losing(turn, move.player, "Help is only for a player who is about to lose.")
    require(guards.to_entering(turn.state, seat, move.stat))
    if contest.side(move.player).acts:
        turn.emit(events.Pledged(seat=move.player, helper=seat, stat=move.stat))
    else:
        showdown.give_help(turn, move.player, seat, move.stat)


def _accept(turn: StackTurn, seat: Seat, move: moves.Accept) -> None:
    contest = _losing(turn, seat, "You can accept help only when you are about to lose.")
    pledge = contest.pledge(move.helper)
    if pledge is None:
        raise Refused("no_offer", "That player has not offered to help you.")
    if objection := guards.to_entering(turn.state, pledge.helper, pledge.stat):
        raise Refused("lapsed", f"That help cannot be given now. {objection[1]}")
    showdown.give_help(turn, seat, pledge.helper, pledge.stat)


def _settle(turn: StackTurn, seat: Seat, move: moves.Settle) -> None:
    require(guards.to_speaking_for(move.player, seat, gm=_is_gm(turn, seat)))
    contest = _losing(turn, move.player, "Only a player who is about to lose has a loss to take.")
    showdown.settle(turn, contest, contest.side(move.player))


def _initiative(turn: StackTurn, seat: Seat, move: moves.Initiative) -> None:
    turn.state.cast.require(seat, GM, "draw for initiative")
    if len({side.casefold() for side in move.sides}) < len(move.sides):
        raise Refused("same_side", "Give each side a name of its own.")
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
    turn.state.cast.require(seat, GM, "deal a player in again")
    sheet = turn.state.players.get(move.player)
    if not (sheet and sheet.out):
        raise Refused("not_out", "Only a player who is out can be dealt in again.")
    turn.emit(events.Retired(seat=move.player))
    turn.emit(events.Dealt(seat=move.player, cards=draw_two(turn), again=True))


def _is_gm(turn: StackTurn, seat: Seat) -> bool:
    return turn.state.cast.roles[seat] == GM.id


def _contest(turn: StackTurn, seat: Seat, otherwise: str) -> Contest:
    contest = contest_of(turn.state.contests, seat)
    if contest is None:
        raise Refused("no_contest", otherwise)
    return contest


def _losing(turn: StackTurn, seat: Seat, otherwise: str) -> Contest:
    contest = _contest(turn, seat, otherwise)
    if contest.behind != seat:
        raise Refused("not_behind", otherwise)
    return contest


def _changes(move: Move, before: object) -> dict[str, Any]:
    details = move.model_dump(exclude={"type", "prompt", "text"})
    return {key: text for key, text in details.items() if text and text != getattr(before, key)}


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
    moves.Accept: _accept,
    moves.Settle: _settle,
    moves.Initiative: _initiative,
    moves.DealIn: _deal_in,
}
