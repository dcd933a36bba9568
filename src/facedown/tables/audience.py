"""Who is listening to a table, and so who is present."""

import time
from collections.abc import Callable, Hashable, Iterable
from typing import Any, Protocol, TypeVar, TypeVarTuple

from facedown.engine.base import Seat
from facedown.engine.errors import Refused
from facedown.engine.words import _

MAX_WATCHERS = 200
MAX_SOCKETS_A_SEAT = 16
VISIT = 5.0
"""Seconds for which a request keeps a seat with no socket present."""

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class News:
    """The table has changed. Each listener reads for itself what its seat may know of that."""

    def __init__(self, mover: Seat | None = None, request: str | None = None) -> None:
        self._mover = mover
        self._request = request
        self._shared: dict[Hashable, Any] = {}

    def request_of(self, seat: Seat | None) -> str | None:
        """The id of the request behind it, for the mover's ears only."""
        return self._request if seat == self._mover else None

    def once(self, make: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """`make(*arguments)`, shared by the listeners that ask for the very same.

        It saves a third of a move to five pages.
        """
        key = (make, *arguments)
        if key not in self._shared:
            self._shared[key] = make(*arguments)
        made: T = self._shared[key]
        return made


class Listener(Protocol):
    @property
    def tokens(self) -> dict[str, Seat]:
        """The seats that it speaks for, by their tokens' hashes: none for a spectator."""

    def hear(self, news: News) -> None:
        """Must not wait, so that no listener can slow the table."""

    def notice_presence(self, news: News) -> None:
        """Someone has come or gone."""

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
        self.seen: dict[Seat, float] = {}
        """When each last came, went or made a request here, in Unix seconds."""
        self._hidden: set[Listener] = set()
        self._on_change = on_change

    def admit(self, listener: Listener, *, hidden: bool = False) -> None:
        alike = sum(other.tokens == listener.tokens for other in self.listeners)
        if listener.tokens and alike >= MAX_SOCKETS_A_SEAT:
            raise Refused(
                "crowded",
                _("A seat can be open in {limit} places at most.", limit=MAX_SOCKETS_A_SEAT),
            )
        if not listener.tokens and alike >= MAX_WATCHERS:
            raise Refused(
                "crowded", _("A table has room for {limit} watchers.", limit=MAX_WATCHERS)
            )
        self.listeners.append(listener)
        if hidden:
            self._hidden.add(listener)
        else:
            self._see(listener.tokens.values())
        self.count_heads(newcomer=listener)

    def hide(self, listener: Listener, hidden: bool) -> None:
        """A hidden listener still hears everything, but makes nobody present."""
        if hidden != (listener in self._hidden) and listener in self.listeners:
            self._hidden ^= {listener}
            self._see(listener.tokens.values())
            self.count_heads()

    def release(self, listener: Listener) -> None:
        if listener in self.listeners:
            self._remove(listener)
            self.count_heads()

    def _remove(self, listener: Listener) -> None:
        self.listeners.remove(listener)
        if listener not in self._hidden:
            self._see(listener.tokens.values())
        self._hidden.discard(listener)

    def visit(self, seats: Iterable[Seat]) -> None:
        visits = dict.fromkeys(seats, time.monotonic() + VISIT)
        self.visits |= visits
        self._see(visits)
        self.count_heads()

    def _see(self, seats: Iterable[Seat]) -> None:
        self.seen |= dict.fromkeys(seats, time.time())

    def tell(self, news: News) -> None:
        for listener in self.listeners:
            listener.hear(news)

    def refresh(self, but: Listener | None = None) -> None:
        """Something that pages show has changed, though nobody has moved."""
        news = News()
        for listener in self.listeners:
            if listener is not but:
                listener.notice_presence(news)

    def dismiss(self, objection: Callable[[Listener], Refused | None]) -> None:
        """All go before anyone is told who is left, since that would send them the table too."""
        for listener in list(self.listeners):
            if reason := objection(listener):
                self._remove(listener)
                listener.dismiss(reason)
        self.count_heads()

    def count_heads(self, newcomer: Listener | None = None) -> None:
        before, now = (self.here, self.present), time.monotonic()
        self.visits = {seat: until for seat, until in self.visits.items() if until > now}
        shown = (listener for listener in self.listeners if listener not in self._hidden)
        connected = (seat for listener in shown for seat in listener.tokens.values())
        self.here = frozenset(connected).union(self.visits)
        self.present = self.here | self.elsewhere
        if (self.here, self.present) != before:
            self.refresh(but=newcomer)
            self._on_change()
