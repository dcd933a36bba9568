"""The state after each event. Nothing here judges or draws."""

from collections.abc import Callable
from typing import Any

from facedown.engine.base import Event, Seat
from facedown.engine.cards import without
from facedown.engine.frozen import replace
from facedown.games.stack import events
from facedown.games.stack.state import StackState
from facedown.games.stack.state.contest import Contest, Play, Pledge, Side
from facedown.games.stack.state.sheet import STATS, Proposal, Sheet, Slot, Stat

_BLIND = Side()


def evolve(state: StackState, event: Event) -> StackState:
    return _CHANGES[type(event)](state, event)


def _premise_set(state: StackState, event: events.PremiseSet) -> StackState:
    return replace(state, premise=_edited(state.premise, event, "title", "genre", "objective"))


def _described(state: StackState, event: events.Described) -> StackState:
    before = state.players[event.seat].character
    character = _edited(before, event, "name", "occupation", "appearance")
    return _with_sheet(state, event.seat, character=character)


def _restocked(state: StackState, event: events.Restocked) -> StackState:
    return replace(state, deck=state.deck.restocked(new_deck=event.new_deck))


def _dealt(state: StackState, event: events.Dealt) -> StackState:
    sheet = Sheet(number=state.sheets + 1, stats=dict.fromkeys(STATS), cards=len(event.cards))
    players = {**state.players, event.seat: sheet}
    return replace(
        state,
        deck=state.deck.taking(event.cards),
        hands={**state.hands, event.seat: event.cards},
        # In joining order, so that someone who is dealt in again keeps their place.
        players={seat: players[seat] for seat in state.cast.roles if seat in players},
        sheets=sheet.number,
    )


def _retired(state: StackState, event: events.Retired) -> StackState:
    players, hands = dict(state.players), dict(state.hands)
    laid = [slot.card for slot in players.pop(event.seat).stats.values() if slot]
    deck = state.deck.discarding(laid, buried=hands.pop(event.seat))
    contests = tuple(contest.without(event.seat) for contest in state.contests)
    return replace(state, deck=deck, players=players, hands=hands, contests=contests)


def _placed(state: StackState, event: events.Placed) -> StackState:
    play = Play(card=event.card, value=event.value, fills=event.value)
    return _with_sheet(_laid(state, event.seat, event.stat, play), event.seat, placed=True)


def _proposed(state: StackState, event: events.Proposed) -> StackState:
    proposal = Proposal(stat=event.stat, text=event.text)
    number = state.players[event.seat].proposals + 1
    return _with_sheet(state, event.seat, proposal=proposal, proposals=number)


def _dismissed(state: StackState, event: events.Dismissed) -> StackState:
    return _with_sheet(state, event.seat, proposal=None)


def _action_called(state: StackState, event: events.ActionCalled) -> StackState:
    text = event.text
    if proposal := state.players[event.seat].proposal:
        state, text = _with_sheet(state, event.seat, proposal=None), text or proposal.text
    actor = Side(seat=event.seat, acts=True, stat=event.stat)
    return _opened(state, actor, Side(seat=event.against), text)


def _resist_called(state: StackState, event: events.ResistCalled) -> StackState:
    for seat in event.seats:
        state = _opened(state, Side(seat=seat), _BLIND, event.text)
    return state


def _answered(state: StackState, event: events.Answered) -> StackState:
    contest = state.contest(event.seat)
    side = replace(contest.side(event.seat), stat=event.stat, answered=True)
    return _with_contest(state, contest, sides=_sides(contest, side))


def _shown(state: StackState, event: events.Shown) -> StackState:
    contest = state.contest(event.seat)
    mine = replace(contest.side(event.seat), stat=event.stat, answered=True, play=event.play)
    theirs = replace(contest.opponent(event.seat), play=event.opposing)
    state = _laid(state, event.seat, event.stat, event.play)
    if event.rival:
        state = _laid(state, *event.rival, event.opposing)
    else:
        drawn = (event.opposing.card,)
        state = replace(state, deck=state.deck.taking(drawn).showing(drawn))
    sides = (mine, theirs) if contest.sides[0].seat == event.seat else (theirs, mine)
    return _with_contest(state, contest, sides=sides)


def _tiebreak_drawn(state: StackState, event: events.TiebreakDrawn) -> StackState:
    contest = state.contest(event.seat)
    state = replace(state, deck=state.deck.taking(event.cards).showing(event.cards))
    return _with_contest(state, contest, tiebreaks=(*contest.tiebreaks, event.cards))


def _fell_behind(state: StackState, event: events.FellBehind) -> StackState:
    return _with_contest(state, state.contest(event.seat), behind=event.seat)


def _pledged(state: StackState, event: events.Pledged) -> StackState:
    contest = state.contest(event.seat)
    pledge = Pledge(number=state.pledges + 1, helper=event.helper, stat=event.stat)
    rest = contest.forgetting(event.helper)
    state = replace(state, pledges=pledge.number)
    return _with_contest(state, contest, pledges=(*rest.pledges, pledge), lapsed=rest.lapsed)


def _retracted(state: StackState, event: events.Retracted) -> StackState:
    contest = state.contest(event.seat)
    return _with_contest(state, contest, pledges=contest.forgetting(event.helper).pledges)


def _lapsed(state: StackState, event: events.Lapsed) -> StackState:
    contest = state.contest(event.seat)
    pledges = contest.forgetting(event.helper).pledges
    return _with_contest(state, contest, pledges=pledges, lapsed=(*contest.lapsed, event.helper))


def _helped(state: StackState, event: events.Helped) -> StackState:
    contest, aid = state.contest(event.seat), event.aid
    sides = _sides(contest, replace(contest.side(event.seat), aid=aid))
    state = _laid(state, aid.helper, aid.stat, aid.play)
    seats = (*contest.seats, aid.helper)
    return _with_contest(state, contest, sides=sides, seats=seats, pledges=(), lapsed=())


def _settled(state: StackState, event: events.Settled) -> StackState:
    for seat, result in ((event.winner, "won"), (event.loser, "lost")):
        if seat is not None:
            contest = state.contest(seat)
            score = (contest.side(seat).total, contest.opponent(seat).total)
            state = _with_sheet(state, seat, last_result=result, score=score)
    latest = replace(contest, behind=event.loser, pledges=(), lapsed=())
    return _closed(state, contest, latest=latest)


def _dropped(state: StackState, event: events.Dropped) -> StackState:
    return _closed(state, state.contest(event.seat), latest=state.latest)


def _burned(state: StackState, event: events.Burned) -> StackState:
    sheet = state.players[event.seat]
    slot = sheet.stats[event.stat]
    assert slot is not None
    stats = {**sheet.stats, event.stat: replace(slot, face_down=True)}
    proposal = None if event.out else sheet.proposal
    return _with_sheet(state, event.seat, stats=stats, out=event.out, proposal=proposal)


def _drew(state: StackState, event: events.Drew) -> StackState:
    hand = (*state.hands[event.seat], event.card)
    deck = state.deck.taking((event.card,))
    state = replace(state, deck=deck, hands={**state.hands, event.seat: hand})
    return _with_sheet(state, event.seat, cards=len(hand))


def _initiative_drawn(state: StackState, event: events.InitiativeDrawn) -> StackState:
    cards = [card for _, drawn in event.order for card in drawn]
    deck = state.deck.taking(cards).showing(cards).discarding(cards)
    order = tuple(side for side, _ in event.order)
    state = replace(state, initiatives=state.initiatives + 1, calls_at_initiative=state.calls)
    return replace(state, deck=deck, initiative=order, initiative_tied=bool(event.tied))


def _edited(details: Any, event: events.PremiseSet | events.Described, *fields: str) -> Any:
    changes = {field: text for field in fields if (text := getattr(event, field))}
    return replace(details, edits=details.edits + 1, **dict.fromkeys(event.cleared, "") | changes)


def _with_sheet(state: StackState, seat: Seat, **changes: Any) -> StackState:
    return replace(state, players={**state.players, seat: replace(state.players[seat], **changes)})


def _with_contest(state: StackState, contest: Contest, **changes: Any) -> StackState:
    changed = replace(contest, **changes)
    return replace(state, contests=tuple([changed if c is contest else c for c in state.contests]))


def _sides(contest: Contest, changed: Side) -> tuple[Side, Side]:
    first, second = contest.sides
    return (changed, second) if first.seat == changed.seat else (first, changed)


def _laid(state: StackState, seat: Seat, stat: Stat, play: Play) -> StackState:
    """If the card comes from the hand, it now lies under the stat."""
    if play.fills is None:
        return state
    hand = without(state.hands[seat], play.card)
    stats = {**state.players[seat].stats, stat: Slot(card=play.card, value=play.fills)}
    state = replace(state, deck=state.deck.showing((play.card,)), hands={**state.hands, seat: hand})
    return _with_sheet(state, seat, stats=stats, cards=len(hand))


def _opened(state: StackState, first: Side, second: Side, text: str) -> StackState:
    seats = tuple([side.seat for side in (first, second) if side.seat is not None])
    for seat in seats:
        state = _with_sheet(state, seat, calls=state.players[seat].calls + 1, score=None)
    contest = Contest(number=state.calls + 1, sides=(first, second), seats=seats, text=text)
    return replace(state, contests=(*state.contests, contest), calls=contest.number)


def _closed(state: StackState, contest: Contest, latest: Contest | None) -> StackState:
    contests = tuple([other for other in state.contests if other is not contest])
    deck = state.deck.discarding(contest.drawn)
    return replace(state, deck=deck, contests=contests, latest=latest)


_CHANGES: dict[type[Event], Callable[[StackState, Any], StackState]] = {
    events.PremiseSet: _premise_set,
    events.Described: _described,
    events.Restocked: _restocked,
    events.Dealt: _dealt,
    events.Retired: _retired,
    events.Placed: _placed,
    events.Proposed: _proposed,
    events.Dismissed: _dismissed,
    events.ActionCalled: _action_called,
    events.ResistCalled: _resist_called,
    events.Answered: _answered,
    events.Shown: _shown,
    events.TiebreakDrawn: _tiebreak_drawn,
    events.FellBehind: _fell_behind,
    events.Pledged: _pledged,
    events.Retracted: _retracted,
    events.Lapsed: _lapsed,
    events.Helped: _helped,
    events.Settled: _settled,
    events.Dropped: _dropped,
    events.Burned: _burned,
    events.Drew: _drew,
    events.InitiativeDrawn: _initiative_drawn,
}
