"""Who is listening to a table, and so who is present."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Protocol

from msgspec import field

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.frozen import Frozen
from facedown.tables.story.entries import Entry

MAX_WATCHERS = 200
MAX_SOCKETS_A_SEAT = 16
VISIT = 5.0
"""Seconds for which a request keeps a seat with no socket present."""


class News(Frozen):
    """An accepted move."""

    entries: Sequence[Entry]
    seat: Seat | None = None
    request: str | None = None
    """For that seat's ears only, and never stored with an anonymous move."""
    derived: dict[str, Any] = field(default_factory=dict)
    """For listeners to share what they make of it."""

    def request_of(self, seat: Seat | None) -> str | None:
        return self.request if seat == self.seat else None


class Listener(Protocol):
    @property
    def tokens(self) -> dict[str, Seat]:
        """The seats that it speaks for, by their tokens' hashes: none for a spectator."""

    def hear(self, news: News) -> None:
        """Must not wait, so that no listener can slow the table."""

    def notice_presence(self, news: News) -> None:
        """Someone has come or gone. The news has no entries."""

    def dismiss(self, reason: Refused) -> None: ...


class Audience:
    def __init__(self, on_change: Callable[[], None]) -> None:
        self.listeners: list[Listener] = []
        self.here: frozenset[Seat] = frozenset()
        """The seats that are connected to this process."""
        self.present: frozenset[Seat] = frozenset()
        """Those, and the ones connected to any other."""
        self.elsewhere: frozenset[Seat] = frozenset()
        self.visits: dict[Seat, float] = {}
        self._on_change = on_change

    def admit(self, listener: Listener) -> None:
        alike = sum(other.tokens == listener.tokens for other in self.listeners)
        if listener.tokens and alike >= MAX_SOCKETS_A_SEAT:
            raise Refused("crowded", f"A seat can be open in {MAX_SOCKETS_A_SEAT} places at most.")
        if not listener.tokens and alike >= MAX_WATCHERS:
            raise Refused("crowded", f"A table has room for {MAX_WATCHERS} watchers.")
        self.listeners.append(listener)
        self.count_heads(newcomer=listener)

    def release(self, listener: Listener) -> None:
        if listener in self.listeners:
            self.listeners.remove(listener)
            self.count_heads()

    def visit(self, seats: Iterable[Seat]) -> None:
        self.visits |= dict.fromkeys(seats, time.monotonic() + VISIT)
        self.count_heads()

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            listener.hear(news)

    def dismiss(self, objection: Callable[[Listener], Refused | None]) -> None:
        """All go before anyone is told who is left, since that would send them the table too."""
        for listener in list(self.listeners):
            if reason := objection(listener):
                self.listeners.remove(listener)
                listener.dismiss(reason)
        self.count_heads()

    def count_heads(self, newcomer: Listener | None = None) -> None:
        before, now = (self.here, self.present), time.monotonic()
        self.visits = {seat: until for seat, until in self.visits.items() if until > now}
        connected = (seat for listener in self.listeners for seat in listener.tokens.values())
        self.here = frozenset(connected).union(self.visits)
        self.present = self.here | self.elsewhere
        if (self.here, self.present) != before:
            news = News(entries=())
            for listener in self.listeners:
                if listener is not newcomer:
                    listener.notice_presence(news)
            self._on_change()
