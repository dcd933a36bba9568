"""The closing credits: who was revealed as what, and who gave what for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.engine.parts import Event, Seat
from facedown.engine.words import Credit, Who, Words, listed
from facedown.games.stack import events
from facedown.games.stack.contest import Play
from facedown.games.stack.sheet import STATS, Stat

MOST_LINES = 12
"""Under one heading. A long campaign is remembered by its latest."""


@dataclass
class _Life:
    """What the table has seen of one character."""

    seat: Seat
    name: str = ""
    occupation: str = ""
    stats: dict[Stat, int] = field(default_factory=dict)
    won: int = 0
    lost: int = 0
    out: bool = False

    def reveal(self, stat: Stat, play: Play) -> None:
        if play.fills is not None:
            self.stats[stat] = play.fills

    @property
    def line(self) -> Words:
        part = ", ".join(filter(None, (self.name, self.occupation)))
        shown = listed(f"{stat.title()} {self.stats[stat]}" for stat in STATS if stat in self.stats)
        record = f" Won {self.won}, lost {self.lost}." if self.won or self.lost else ""
        fate = " Did not see the end." if self.out else ""
        billing = f" as {part}: " if part else ": "
        return (Who(self.seat), billing, "".join(shown), f".{record}{fate}")


def credits(history: Sequence[Event]) -> list[Credit]:
    objectives = [e.objective for e in history if isinstance(e, events.PremiseSet) and e.objective]
    sections: dict[str, list[Words]] = {
        "The objective": [(objective,) for objective in objectives[-1:]],
        "As they were revealed": [life.line for life in _lives(history) if life.stats],
        "Who gave what for whom": [_gift(e) for e in history if isinstance(e, events.Helped)],
        "One shining moment": [
            (Who(seat), " played the ", play.card, f" as {stat.title()}.")
            for event in history
            for seat, stat, play in _plays(event)
            if play.fills not in (None, play.value)
        ],
    }
    return [
        Credit(heading=(heading,), lines=tuple(lines[-MOST_LINES:]))
        for heading, lines in sections.items()
        if lines
    ]


def _lives(history: Sequence[Event]) -> list[_Life]:
    lives: list[_Life] = []
    now: dict[Seat, _Life] = {}
    for event in history:
        for seat, stat, play in _plays(event):
            now[seat].reveal(stat, play)
        match event:
            case events.Dealt():
                now[event.seat] = _Life(event.seat)
                lives.append(now[event.seat])
            case events.Described():
                life = now[event.seat]
                life.name = event.name or life.name
                life.occupation = event.occupation or life.occupation
            case events.Placed():
                now[event.seat].stats[event.stat] = event.value
            case events.Settled():
                if event.winner is not None:
                    now[event.winner].won += 1
                if event.loser is not None:
                    now[event.loser].lost += 1
            case events.Burned():
                now[event.seat].out = event.out
    return lives


def _plays(event: Event) -> list[tuple[Seat, Stat, Play]]:
    match event:
        case events.Shown():
            rival = [(*event.rival, event.opposing)] if event.rival else []
            return [(event.seat, event.stat, event.play), *rival]
        case events.Helped(aid=aid):
            return [(aid.helper, aid.stat, aid.play)]
    return []


def _gift(event: events.Helped) -> Words:
    gift = f" gave their {event.aid.stat.title()} for "
    return (Who(event.aid.helper), gift, Who(event.seat), ".")
