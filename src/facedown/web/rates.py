"""How fast anyone may go. An address is allowed enough for a class of thirty behind it."""

from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_network

from limits import RateLimitItem, RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import FixedWindowRateLimiter
from starlette.requests import HTTPConnection

from facedown.engine.frozen import Frozen
from facedown.engine.words import Message, _
from facedown.web.errors import TooFast


class Rate(Frozen):
    what: str
    limit: RateLimitItem
    refusal: Message


TRIALS = Rate(
    what="trial alerts",
    limit=RateLimitItemPerMinute(6),
    refusal=_("Too many trial alerts in a short time. Wait a minute."),
)
PICTURES = Rate(
    what="pictures",
    limit=RateLimitItemPerMinute(30),
    refusal=_("Too many pictures in a short time. Wait a minute."),
)
MOVES = Rate(
    what="moves",
    limit=RateLimitItemPerMinute(240),
    refusal=_("Too many moves in a short time. Wait a minute."),
)
"""These are for each seat. The rest are for each address."""
REQUESTS = Rate(
    what="requests",
    limit=RateLimitItemPerMinute(12_000),
    refusal=_("Too many requests in a short time. Wait a minute."),
)
TABLES = Rate(
    what="new tables",
    limit=RateLimitItemPerMinute(60),
    refusal=_("Too many new tables in a short time. Wait a minute."),
)
JOINS = Rate(
    what="new seats",
    limit=RateLimitItemPerMinute(120),
    refusal=_("Too many new seats in a short time. Wait a minute."),
)
ASKS = Rate(
    what="requests for a seat",
    limit=RateLimitItemPerMinute(60),
    refusal=_("Too many requests for a seat in a short time. Wait a minute."),
)
DOWNLOADS = Rate(
    what="downloads",
    limit=RateLimitItemPerMinute(60),
    refusal=_("Too many downloads in a short time. Wait a minute."),
)
PACKS = Rate(
    what="packs",
    limit=RateLimitItemPerMinute(20),
    refusal=_("Too many packs in a short time. Wait a minute."),
)
GUESSES = Rate(
    what="wrong table codes",
    limit=RateLimitItemPerMinute(40),
    refusal=_("Too many wrong table codes in a short time. Wait a minute."),
)

GUEST = "guest "
"""Begins what stands for an address when a visitor comes through a relay, which may give none."""
CROWD = 10
"""Anyone can pose as a new guest, so all guests together have only this many allowances."""


class Rates:
    def __init__(self, *, on: bool) -> None:
        self._limiter = FixedWindowRateLimiter(MemoryStorage()) if on else None

    def spend(self, rate: Rate, who: str) -> None:
        if self._limiter and not all(self._limiter.hit(*each) for each in _allowances(rate, who)):
            raise TooFast(rate.refusal)

    def used_up(self, rate: Rate, who: str) -> bool:
        if self._limiter is None:
            return False
        return not all(self._limiter.test(*each) for each in _allowances(rate, who))


def _allowances(rate: Rate, who: str) -> Iterator[tuple[RateLimitItem, str, str]]:
    """One's own comes first, so that a guest who is past it takes no more from the others."""
    yield rate.limit, rate.what, who
    if who.startswith(GUEST):
        yield RateLimitItemPerMinute(rate.limit.amount * CROWD), rate.what, "every guest"


def address(connection: HTTPConnection) -> str:
    host = connection.client.host if connection.client else ""
    if ":" in host and "." not in host:
        with suppress(ValueError):  # a proxy may pass on anything
            # One IPv6 household has a whole /64 to choose its addresses from.
            return str(ip_network((host.partition("%")[0], 64), strict=False))
    return host
