"""What a list of tables says of one. It is small, and outlasts the table's stay in memory."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence

from facedown.engine.base import Seat
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import Words
from facedown.tables.codes import hashed
from facedown.tables.log.history import History
from facedown.tables.log.room import Room
from facedown.tables.story.entries import Entries, Story
from facedown.tables.story.reader import SPECTATOR, Reader
from facedown.tables.view import spectators

MOST_NEW = 99
"""Lines are counted to one past this."""
_FURTHEST = 500
"""Moves that are looked back over, since any number of them may add no line."""


class Glance(Frozen, eq=False):
    code: str
    version: int
    game: AnyGame
    title: Words
    over: bool
    room: Room
    awaited: tuple[Seat, ...]
    moved: int
    """When everyone was last told anything. What is private to a seat does not show here."""
    lines: Mapping[Seat, Sequence[int]]
    """The entries that each person can read since their own latest, the earliest first."""
    tokens: Mapping[str, Seat]
    issued: frozenset[str]

    def seat_of(self, token: str) -> Seat | None:
        return self.tokens.get(hashed(token))

    def has_issued(self, token: str) -> bool:
        return hashed(token) in self.issued

    def new_lines(self, seat: Seat, bookmark: int) -> int:
        return len(self.lines[seat]) - bisect_right(self.lines[seat], bookmark)


def glance(code: str, history: History) -> Glance:
    public, made = spectators(history), Entries()
    return Glance(
        code=code,
        version=history.version,
        game=public.game,
        title=public.view.heading,
        over=public.view.status == "over",
        room=public.room,
        awaited=public.awaited,
        moved=Story(history, SPECTATOR, made).page(limit=1).entries[-1].at,
        lines={seat: _lines(history, seat, made) for seat in history.tokens.owned},
        tokens=dict(history.tokens.seats),
        issued=frozenset(history.tokens.issued),
    )


def _lines(history: History, seat: Seat, made: Entries) -> Sequence[int]:
    story, found = Story(history, Reader(seat=seat), made), list[int]()
    for id in range(history.version, -1, -1)[:_FURTHEST]:
        entry = story.entry(id)
        if (entry.seat == seat and not entry.stand_in) or len(found) > MOST_NEW:
            break
        if not (entry.empty or entry.undone):
            found.append(id)
    return found[::-1]
