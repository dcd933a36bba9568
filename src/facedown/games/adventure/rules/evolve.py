"""How each event changes the journey."""

from facedown.engine.cards import without
from facedown.engine.frozen import replace
from facedown.games.adventure.events import (
    AdventureEvent,
    Begun,
    Described,
    Drawn,
    Dropped,
    Proposed,
    Referred,
    Turned,
    Won,
)
from facedown.games.adventure.state import Journey, Phase, Result, Route

PHASE_AFTER: dict[Result, Phase] = {
    "works": "obstacle",
    "fails": "failure",
    "arrives": "over",
    "happens": "attempt",
    "fizzles": "attempt",
}


def evolve(state: Journey, event: AdventureEvent) -> Journey:
    match event:
        case Drawn():
            return replace(
                state,
                pack=without(state.pack, event.card),
                drawn=(*state.drawn, event.card),
                results=(*state.results, event.result),
                phase=PHASE_AFTER[event.result],
                proposal=None,
                successes=state.successes + (event.result in ("works", "arrives")),
            )
        case Proposed():
            return replace(state, proposal=event.text, proposals=state.proposals + 1)
        case Turned():
            return replace(state, turn=event.force)
        case Described():
            return replace(state, phase="attempt")
        case Referred():
            return replace(state, turn=event.force, proposal=None, referrals=state.referrals + 1)
        case Dropped():
            return replace(state, proposal=None)
        case Begun():
            route = Route(origin=event.origin, destination=event.destination)
            return replace(state, phase="attempt", route=route)
        case Won():
            cast = replace(state.cast, status="over", achieved=event.winner == "adventurer")
            return replace(state, cast=cast, winner=event.winner)
