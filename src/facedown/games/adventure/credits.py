"""The closing credits: how far the Adventurer got, and who stood in the way."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, starmap

from facedown.engine.base import Event, Seat
from facedown.engine.cards import Card
from facedown.engine.common import Ended, Joined, Left
from facedown.engine.words import Credit, Who, Words, _, listed, ngettext, pgettext
from facedown.games.adventure.events import Begun, Described, Drawn
from facedown.games.adventure.places import place
from facedown.games.adventure.state import ADVENTURER, FORCE, MC

_NOTABLE_RUN = 3
_NONE = pgettext("the number 0", "none")

_Deeds = Counter[str]
"""How many cards had each result, and how many failures were "described"."""


def credits(events: Sequence[Event]) -> list[Credit]:
    cards = [event for event in events if isinstance(event, Drawn)]
    parts = _parts(events)
    sections = {
        _("The journey"): tuple(_journey(events, cards)),
        _("The Adventurer"): tuple(starmap(_travels, parts[ADVENTURER.id].items())),
        _("The Forces Against"): tuple(starmap(_mischief, parts[FORCE.id].items())),
        _("Master of Ceremonies"): tuple(map(Who, parts[MC.id])),
    }
    return [Credit(heading=heading, lines=lines) for heading, lines in sections.items() if lines]


def _parts(events: Sequence[Event]) -> dict[str, dict[Seat, _Deeds]]:
    """For each role, who took part in it and what they did there.

    Someone whose turn never came took part if they had the role from the last card to the end.
    """
    parts: dict[str, dict[Seat, _Deeds]] = {role.id: {} for role in (ADVENTURER, FORCE, MC)}
    roles: dict[Seat, str] = {}
    at_last_card = roles  # until there is one, whoever has a role
    for event in events:
        match event:
            case Joined():
                roles[event.seat] = event.role
                parts[event.role].setdefault(event.seat, Counter())
            case Left():
                roles.pop(event.seat, None)
            case Described() if event.seat in roles:
                parts[roles[event.seat]][event.seat]["described"] += 1
            case Drawn():
                at_last_card = dict(roles)
                for seat, role in roles.items():
                    if seat == event.speaker or role == MC.id:
                        parts[role][seat][event.result] += 1
    stayed = roles.items() & at_last_card.items()
    return {
        role: {seat: deeds for seat, deeds in held.items() if deeds or (seat, role) in stayed}
        for role, held in parts.items()
    }


def _journey(events: Sequence[Event], cards: Sequence[Drawn]) -> Iterator[Words]:
    for event in events:
        if isinstance(event, Begun):
            yield _(
                "From {start} to {end}", start=place(event.origin), end=place(event.destination)
            )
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


def _travels(seat: Seat, results: _Deeds) -> Words:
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


def _mischief(seat: Seat, results: _Deeds) -> Words:
    described = results["described"]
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
