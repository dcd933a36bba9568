"""How a contest runs by itself: cards, ties, the wait for help, and the cost."""

from collections.abc import Iterator, Sequence

from facedown.engine.base import Seat
from facedown.games.stack import events
from facedown.games.stack.rules.draws import StackTurn, draw_one, draw_two
from facedown.games.stack.state import StackState
from facedown.games.stack.state.contest import Aid, Contest, Play, Side, burns, play_of, verdict
from facedown.games.stack.state.sheet import Stat, high


def answer(turn: StackTurn, contest: Contest, seat: Seat, stat: Stat) -> None:
    """Show the cards, unless another player has yet to answer."""
    other = contest.opponent(seat)
    mine = _play(turn.state, seat, stat)
    if other.seat is None:
        card = draw_one(turn)
        blind = Play(card=card, value=high(card))
        turn.emit(events.Shown(seat=seat, stat=stat, play=mine, opposing=blind))
    elif other.answered and other.stat:
        rival, theirs = (other.seat, other.stat), _play(turn.state, other.seat, other.stat)
        turn.emit(events.Shown(seat=seat, stat=stat, play=mine, opposing=theirs, rival=rival))
    else:
        turn.emit(events.Answered(seat=seat, stat=stat))
        return
    _compare(turn, seat)


def give_help(turn: StackTurn, seat: Seat, helper: Seat, stat: Stat) -> None:
    aid = Aid(helper=helper, stat=stat, play=_play(turn.state, helper, stat))
    turn.emit(events.Helped(seat=seat, aid=aid))
    lapse_offers(turn, (helper,))
    _compare(turn, seat)


def lapse_offers(turn: StackTurn, helpers: Sequence[Seat | None]) -> None:
    """These players have taken a part in a contest, so what they offered may no longer be so."""
    for contest in turn.state.contests:
        for pledge in contest.pledges:
            if pledge.helper in helpers:
                assert contest.behind is not None
                turn.emit(events.Lapsed(seat=contest.behind, helper=pledge.helper))


def settle(turn: StackTurn, contest: Contest, loser: Side) -> None:
    winner = contest.opponent(loser.seat)
    totals = (winner.total, loser.total)
    turn.emit(events.Settled(winner=winner.seat, loser=loser.seat, totals=totals))
    for burned in _costs(turn.state, contest, loser):
        turn.emit(burned)
    refill(turn, contest.seats)


def refill(turn: StackTurn, seats: tuple[Seat, ...]) -> None:
    for seat in seats:
        if not turn.state.hands[seat] and turn.state.players[seat].has_open_stat:
            turn.emit(events.Drew(seat=seat, card=draw_one(turn)))


def _play(state: StackState, seat: Seat, stat: Stat) -> Play:
    return play_of(state.players[seat], stat, state.hands[seat])


def _compare(turn: StackTurn, seat: Seat) -> None:
    contest = turn.state.contest(seat)
    first, second = contest.sides
    result = verdict(first.total, second.total)
    while result == "ties":
        cards = draw_two(turn)
        turn.emit(events.TiebreakDrawn(seat=contest.seats[0], rival=second.seat, cards=cards))
        result = verdict(high(cards[0]), high(cards[1]))
    behind = second if result == "wins" else first
    onlookers = (sheet for other, sheet in turn.state.players.items() if other not in contest.seats)
    if behind.seat is not None and not behind.aid and any(sheet.standing for sheet in onlookers):
        turn.emit(events.FellBehind(seat=behind.seat))
    else:
        settle(turn, contest, behind)


def _costs(state: StackState, contest: Contest, loser: Side) -> Iterator[events.Burned]:
    harsh = state.options.failed_rescue_burns
    for side in contest.sides:
        lost, helped = side.seat == loser.seat, side.aid is not None
        burned = burns(acts=side.acts, helped=helped, lost=lost, failed_rescue_burns=harsh)
        if burned and side.seat is not None and side.stat:
            out = state.players[side.seat].on_last_stat
            cause: events.Cause = "was_helped" if side.acts else "lost"
            yield events.Burned(seat=side.seat, stat=side.stat, cause=cause, out=out)
        if (aid := side.aid) and not side.helper_left:
            out = state.players[aid.helper].on_last_stat
            yield events.Burned(seat=aid.helper, stat=aid.stat, cause="helped", out=out)
