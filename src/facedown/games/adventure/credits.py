"""The closing credits: how far the Adventurer got, and who stood in the way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from facedown.engine.base import Event, Role, Seat
from facedown.engine.common import Ended, Joined
from facedown.engine.words import Credit, Who, Words, listed
from facedown.games.adventure.events import Begun, Described, Drawn
from facedown.games.adventure.state import ADVENTURER, FORCE, MC

_NOTABLE_RUN = 3


def credits(events: Sequence[Event]) -> list[Credit]:
    cards = [event for event in events if isinstance(event, Drawn)]
    described = Counter(event.seat for event in events if isinstance(event, Described))
    sections = {
        "The journey": tuple(_journey(events, cards)),
        "The Adventurer": tuple(_travels(seat, cards) for seat in _who(events, ADVENTURER)),
        "The Forces Against": tuple(
            _mischief(seat, cards, described[seat]) for seat in _who(events, FORCE)
        ),
        "Master of Ceremonies": tuple((Who(seat),) for seat in _who(events, MC)),
    }
    return [Credit(heading=(heading,), lines=lines) for heading, lines in sections.items() if lines]


def _who(events: Sequence[Event], role: Role) -> list[Seat]:
    return list({e.seat: None for e in events if isinstance(e, Joined) and e.role == role.id})


def _journey(events: Sequence[Event], cards: Sequence[Drawn]) -> Iterator[Words]:
    for event in events:
        if isinstance(event, Begun):
            yield (f"From {event.origin} to {event.destination}",)
    if not cards:
        return
    last = cards[-1]
    if last.result == "arrives":
        spare = f"{_count(last.cards_left, 'card')} to spare" if last.cards_left else "no card left"
        yield ("Reached on the ", last.card, f", with {spare}")
    elif any(isinstance(event, Ended) and event.achieved for event in events):
        yield ("Reached, on the word of the MC",)
    elif last.cards_left:
        yield (f"Left unfinished, with {_count(last.cards_left, 'card')} in the pack",)
    else:
        yield ("Never reached: the pack ran out on the ", last.card)
    attempts = [card for card in cards if card.result in ("works", "fails", "arrives")]
    for red, luck in ((True, "Best"), (False, "Worst")):
        runs = [list(run) for key, run in groupby(attempts, lambda d: d.card.red) if key is red]
        if len(longest := max(runs, key=len, default=[])) >= _NOTABLE_RUN:
            yield (f"{luck} run of attempts: ", listed(drawn.card for drawn in longest))


def _travels(seat: Seat, cards: Sequence[Drawn]) -> Words:
    results = Counter(card.result for card in cards if card.speaker == seat)
    made = results["works"] + results["arrives"]
    if not (tried := made + results["fails"]):
        return (Who(seat),)
    return (Who(seat), f", who made {_count(tried, 'attempt')} and pulled off {made or 'none'}")


def _mischief(seat: Seat, cards: Sequence[Drawn], failures: int) -> Words:
    results = Counter(card.result for card in cards if card.speaker == seat)
    deeds = []
    if failures:
        deeds.append(f"told of {_count(failures, 'failure')}")
    if raised := results["happens"] + results["fizzles"]:
        deeds.append(f"raised {_count(raised, 'obstacle')} ({results['happens'] or 'none'} struck)")
    return (Who(seat), ", who ", listed(deeds)) if deeds else (Who(seat),)


def _count(number: int, thing: str) -> str:
    return f"{number} {thing}{'' if number == 1 else 's'}"
