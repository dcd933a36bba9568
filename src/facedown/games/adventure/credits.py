"""The closing credits: how far the Adventurer got, and who stood in the way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from facedown.engine.base import Event, Role, Seat
from facedown.engine.cards import Card
from facedown.engine.common import Ended, Joined
from facedown.engine.words import Credit, Who, Words, _, listed, ngettext, pgettext
from facedown.games.adventure.events import Begun, Described, Drawn
from facedown.games.adventure.state import ADVENTURER, FORCE, MC

_NOTABLE_RUN = 3
_NONE = pgettext("the number 0", "none")


def credits(events: Sequence[Event]) -> list[Credit]:
    cards = [event for event in events if isinstance(event, Drawn)]
    described = Counter(event.seat for event in events if isinstance(event, Described))
    sections = {
        _("The journey"): tuple(_journey(events, cards)),
        _("The Adventurer"): tuple(_travels(seat, cards) for seat in _who(events, ADVENTURER)),
        _("The Forces Against"): tuple(
            _mischief(seat, cards, described[seat]) for seat in _who(events, FORCE)
        ),
        _("Master of Ceremonies"): tuple(map(Who, _who(events, MC))),
    }
    return [Credit(heading=heading, lines=lines) for heading, lines in sections.items() if lines]


def _who(events: Sequence[Event], role: Role) -> list[Seat]:
    return list({e.seat: None for e in events if isinstance(e, Joined) and e.role == role.id})


def _journey(events: Sequence[Event], cards: Sequence[Drawn]) -> Iterator[Words]:
    for event in events:
        if isinstance(event, Begun):
            yield _("From {start} to {end}", start=event.origin, end=event.destination)
    if not cards:
        return
    yield _ending(cards[-1], any(isinstance(event, Ended) and event.achieved for event in events))
    if len(best := _longest_run(cards, red=True)) >= _NOTABLE_RUN:
        yield _("Best run of attempts: {cards}", cards=listed(best))
    if len(worst := _longest_run(cards, red=False)) >= _NOTABLE_RUN:
        yield _("Worst run of attempts: {cards}", cards=listed(worst))


def _ending(last: Drawn, declared_reached: bool) -> Words:
    if last.result == "arrives" and last.cards_left:
        return ngettext(
            "Reached on the {card}, with {n} card to spare",
            "Reached on the {card}, with {n} cards to spare",
            last.cards_left,
            card=last.card,
        )
    if last.result == "arrives":
        return _("Reached on the {card}, with no card left", card=last.card)
    if declared_reached:
        return _("Reached, on the word of the MC")
    if last.cards_left:
        return ngettext(
            "Left unfinished, with {n} card in the pack",
            "Left unfinished, with {n} cards in the pack",
            last.cards_left,
        )
    return _("Never reached: the pack ran out on the {card}", card=last.card)


def _longest_run(cards: Sequence[Drawn], *, red: bool) -> list[Card]:
    attempts = [drawn.card for drawn in cards if drawn.result in ("works", "fails", "arrives")]
    runs = [list(run) for colour, run in groupby(attempts, lambda card: card.red) if colour is red]
    return max(runs, key=len, default=[])


def _travels(seat: Seat, cards: Sequence[Drawn]) -> Words:
    results = Counter(card.result for card in cards if card.speaker == seat)
    who, made = Who(seat), results["works"] + results["arrives"]
    if not (tried := made + results["fails"]):
        return who
    return ngettext(
        "{who}, who made {n} attempt and pulled off {made}",
        "{who}, who made {n} attempts and pulled off {made}",
        tried,
        who=who,
        made=made or _NONE,
    )


def _mischief(seat: Seat, cards: Sequence[Drawn], described: int) -> Words:
    results = Counter(card.result for card in cards if card.speaker == seat)
    who, raised = Who(seat), results["happens"] + results["fizzles"]
    failures = ngettext("{n} failure", "{n} failures", described)
    if not raised:
        return _("{who}, who told of {failures}", who=who, failures=failures) if described else who
    struck = results["happens"] or _NONE
    if not described:
        return ngettext(
            "{who}, who raised {n} obstacle ({struck} struck)",
            "{who}, who raised {n} obstacles ({struck} struck)",
            raised,
            who=who,
            struck=struck,
        )
    return ngettext(
        "{who}, who told of {failures} and raised {n} obstacle ({struck} struck)",
        "{who}, who told of {failures} and raised {n} obstacles ({struck} struck)",
        raised,
        who=who,
        failures=failures,
        struck=struck,
    )
