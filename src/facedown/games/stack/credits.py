"""The closing credits: who was revealed as what, and who gave what for whom."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from facedown.engine.base import Event, Seat
from facedown.engine.common import Left
from facedown.engine.words import Credit, Message, Who, Words, _, listed
from facedown.games.stack import events
from facedown.games.stack.state.contest import Play
from facedown.games.stack.state.sheet import STATS, Stat
from facedown.games.stack.terms import TERMS

_MOST = 30
"""Of each kind. A long campaign is remembered by its latest."""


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
    played: bool = False
    left: bool = False

    @property
    def took_part(self) -> bool:
        """Showing a first card and then leaving is not enough."""
        return bool(self.stats) and (self.played or not self.left)

    def reveal(self, stat: Stat, play: Play) -> None:
        self.played = True
        if play.fills is not None:
            self.stats[stat] = play.fills

    @property
    def lines(self) -> list[Words]:
        shown = listed(
            _("{stat} {value}", stat=TERMS[stat], value=self.stats[stat])
            for stat in STATS
            if stat in self.stats
        )
        record = _("Won {won}, lost {lost}.", won=self.won, lost=self.lost)
        lines = (
            self.occupation,
            _("Revealed as {stats}.", stats=shown),
            record if self.won or self.lost else "",
            _("Did not see the end.") if self.out else "",
        )
        return [line for line in lines if line]


def credits(history: Sequence[Event]) -> list[Credit]:
    objective = _objective(history)
    players: dict[Seat, list[_Life]] = {}
    for life in [life for life in _lives(history) if life.took_part][-_MOST:]:
        players.setdefault(life.seat, []).append(life)
    gifts = [_gift(event) for event in history if isinstance(event, events.Helped)]
    aces = [
        _("{who} played the {card} as {stat}.", who=Who(seat), card=play.card, stat=TERMS[stat])
        for event in history
        for seat, stat, play in _plays(event)
        if play.fills not in (None, play.value)
    ]
    roll = [
        Credit(heading=_("The objective"), lines=(objective,) if objective else ()),
        *[_player(seat, lives) for seat, lives in players.items()],
        Credit(heading=_("Who gave what for whom"), lines=tuple(gifts[-_MOST:])),
        Credit(heading=_("One shining moment"), lines=tuple(aces[-_MOST:])),
    ]
    return [credit for credit in roll if credit.lines]


def _objective(history: Sequence[Event]) -> str:
    for event in reversed(history):
        if isinstance(event, events.PremiseSet) and (
            event.objective or "objective" in event.cleared
        ):
            return event.objective
    return ""


def _player(seat: Seat, lives: Sequence[_Life]) -> Credit:
    """One heading for a player, however many characters they went through."""
    first, *later = lives
    lines = first.lines
    for life in later:
        named = life.name and _("Came back as {character}.", character=life.name)
        lines += [named or _("Came back as someone new."), *life.lines]
    who = Who(seat)
    heading = _("{who} as {character}", who=who, character=first.name) if first.name else who
    return Credit(heading=heading, lines=tuple(lines))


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
                life.name = "" if "name" in event.cleared else event.name or life.name
                life.occupation = (
                    "" if "occupation" in event.cleared else event.occupation or life.occupation
                )
            case events.Placed():
                now[event.seat].stats[event.stat] = event.value
            case events.Settled():
                if event.winner is not None:
                    now[event.winner].won += 1
                if event.loser is not None:
                    now[event.loser].lost += 1
            case events.Burned():
                now[event.seat].out = event.out
            case Left() if event.seat in now:
                now[event.seat].left = True
    return lives


def _plays(event: Event) -> list[tuple[Seat, Stat, Play]]:
    match event:
        case events.Shown():
            rival = [(*event.rival, event.opposing)] if event.rival else []
            return [(event.seat, event.stat, event.play), *rival]
        case events.Helped(aid=aid):
            return [(aid.helper, aid.stat, aid.play)]
    return []


def _gift(event: events.Helped) -> Message:
    who, stat, friend = Who(event.aid.helper), TERMS[event.aid.stat], Who(event.seat)
    return _("{who} gave their {stat} for {friend}.", who=who, stat=stat, friend=friend)
