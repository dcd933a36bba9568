"""How each event changes the state. Nothing here judges or draws."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

from facedown.engine.base import Event, Seat
from facedown.engine.cards import Card, Pile, without
from facedown.engine.frozen import replace
from facedown.games.destiny import events
from facedown.games.destiny.state import Challenge, DestinyState, Proposal, Sheet, Topic
from facedown.games.destiny.suits import SUITS, Suit, by_suit, fanned, suit_of


def evolve(state: DestinyState, event: Event) -> DestinyState:
    return _STEPS[type(event)](state, event)


def _titled(state: DestinyState, event: events.Titled) -> DestinyState:
    return replace(state, title=event.title, titles=state.titles + 1)


def _created(state: DestinyState, event: events.Created) -> DestinyState:
    clock = state.clock + 1
    sheet = Sheet(
        character=event.character,
        strong=event.strong,
        weak=event.weak,
        bennies=event.bennies,
        damage=dict.fromkeys(SUITS, 0),
        changed=dict.fromkeys(get_args(Topic), clock),
    )
    return replace(state, sheets={**state.sheets, event.seat: sheet}, clock=clock)


def _described(state: DestinyState, event: events.Described) -> DestinyState:
    return _amend(state, event.seat, "details", character=event.character)


def _retired(state: DestinyState, event: events.Retired) -> DestinyState:
    return replace(
        state,
        sheets={seat: sheet for seat, sheet in state.sheets.items() if seat != event.seat},
        hands={seat: hand for seat, hand in state.hands.items() if seat != event.seat},
        unseen=_sorted_into(state.unseen, state.hands[event.seat]),
        retired=(*state.retired, event.seat),
    )


def _deck_added(state: DestinyState, event: events.DeckAdded) -> DestinyState:
    return replace(state, piles=_sorted_into(state.piles, event.cards), decks=state.decks + 1)


def _reshuffled(state: DestinyState, event: events.Reshuffled) -> DestinyState:
    suit = event.suit
    return replace(
        state,
        piles={**state.piles, suit: state.piles[suit] + state.discards[suit] + state.unseen[suit]},
        discards={**state.discards, suit: ()},
        unseen={**state.unseen, suit: ()},
    )


def _dealt(state: DestinyState, event: events.Dealt) -> DestinyState:
    state = _draw(state, event.seat, event.cards)
    return _amend(state, event.seat, "hand", cards=len(event.cards), played=())


def _swapped(state: DestinyState, event: events.Swapped) -> DestinyState:
    state = _discard(_draw(state, event.seat, (event.new,)), event.seat, event.old)
    return _amend(state, event.seat, "hand", bennies=state.sheets[event.seat].bennies - 1)


def _proposed(state: DestinyState, event: events.Proposed) -> DestinyState:
    proposal = Proposal(suit=event.suit, text=event.text)
    return _amend(state, event.seat, "proposal", proposal=proposal)


def _dismissed(state: DestinyState, event: events.Dismissed) -> DestinyState:
    return _amend(state, event.seat, "proposal", proposal=None)


def _challenged(state: DestinyState, event: events.Challenged) -> DestinyState:
    proposal = state.sheets[event.seat].proposal
    challenge = Challenge(
        suit=event.suit,
        difficulty=event.difficulty,
        set_at=event.difficulty,
        text=event.text or (proposal.text if proposal else ""),
    )
    state = replace(state, results=())
    return _amend(state, event.seat, "challenge", challenge=challenge, proposal=None)


def _withdrawn(state: DestinyState, event: events.Withdrawn) -> DestinyState:
    return _amend(state, event.seat, "challenge", challenge=None)


def _eased(state: DestinyState, event: events.Eased) -> DestinyState:
    sheet = state.sheets[event.seat]
    assert sheet.challenge is not None
    challenge = replace(
        sheet.challenge,
        difficulty=event.difficulty or sheet.challenge.difficulty,
        invoked=event.source or sheet.challenge.invoked,
    )
    bennies = sheet.bennies - (event.source is None)
    return _amend(state, event.seat, "challenge", challenge=challenge, bennies=bennies)


def _banked(state: DestinyState, event: events.Banked) -> DestinyState:
    return _play(state, event.seat, event.card, bennies=state.sheets[event.seat].bennies + 1)


def _answered(state: DestinyState, event: events.Answered) -> DestinyState:
    return _play(
        replace(state, latest=event, results=(*state.results, event)),
        event.seat,
        event.card,
        challenge=None,
        answered=state.sheets[event.seat].answered + 1,
        last_outcome=event.outcome,
    )


def _damage_changed(state: DestinyState, event: events.Damaged | events.Recovered) -> DestinyState:
    damage = {**state.sheets[event.seat].damage, event.suit: event.points}
    return _amend(state, event.seat, "damage", damage=damage)


def _amend(state: DestinyState, seat: Seat, topic: Topic, **changes: Any) -> DestinyState:
    sheet, clock = state.sheets[seat], state.clock + 1
    sheet = replace(sheet, changed={**sheet.changed, topic: clock}, **changes)
    return replace(state, sheets={**state.sheets, seat: sheet}, clock=clock)


def _play(state: DestinyState, seat: Seat, card: Card | None, **changes: Any) -> DestinyState:
    if card:
        sheet = state.sheets[seat]
        changes.update(cards=sheet.cards - 1, played=(*sheet.played, card))
        state = _discard(state, seat, card)
    return _amend(state, seat, "challenge", **changes)


def _draw(state: DestinyState, seat: Seat, cards: Pile) -> DestinyState:
    piles = dict(state.piles)
    for card in cards:
        suit = suit_of(card)
        piles[suit] = without(piles[suit], card)
    hand = fanned(state.hands.get(seat, ()) + cards)
    return replace(state, piles=piles, hands={**state.hands, seat: hand})


def _discard(state: DestinyState, seat: Seat, card: Card) -> DestinyState:
    suit = suit_of(card)
    return replace(
        state,
        hands={**state.hands, seat: without(state.hands[seat], card)},
        discards={**state.discards, suit: (*state.discards[suit], card)},
    )


def _sorted_into(piles: Mapping[Suit, Pile], cards: Pile) -> dict[Suit, Pile]:
    return {suit: piles[suit] + more for suit, more in by_suit(cards).items()}


_STEPS: dict[type[Event], Callable[[DestinyState, Any], DestinyState]] = {
    events.Titled: _titled,
    events.Created: _created,
    events.Described: _described,
    events.Retired: _retired,
    events.DeckAdded: _deck_added,
    events.Reshuffled: _reshuffled,
    events.Dealt: _dealt,
    events.Swapped: _swapped,
    events.Proposed: _proposed,
    events.Dismissed: _dismissed,
    events.Challenged: _challenged,
    events.Withdrawn: _withdrawn,
    events.Eased: _eased,
    events.Banked: _banked,
    events.Answered: _answered,
    events.Damaged: _damage_changed,
    events.Recovered: _damage_changed,
}
