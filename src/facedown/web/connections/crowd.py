"""Every connection of this process, and who gives way when there are too many."""

import logging
import math
from collections import OrderedDict
from time import monotonic
from typing import Protocol

from facedown.web.connections import limits

_QUIET = 600
"""Seconds between warnings."""

log = logging.getLogger("facedown")


class Member(Protocol):
    def check(self, now: float) -> None: ...

    def abort(self) -> None: ...


class Crowd:
    """An open socket never gives way, and sockets never take all the room."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._sockets: set[Member] = set()
        self._others: OrderedDict[Member, None] = OrderedDict()
        """First is the one that has gone longest without sending a whole request."""
        self._warned = -math.inf

    def admit(self, member: Member) -> None:
        self._others[member] = None
        if len(self._sockets) + len(self._others) > self._most:
            self._warn()
            next(iter(self._others)).abort()

    def heard(self, member: Member) -> None:
        if member in self._others:
            self._others.move_to_end(member)

    def has_room_for_a_socket(self) -> bool:
        if not (room := len(self._sockets) < int(self._most * limits.SOCKETS_SHARE)):
            self._warn()
        return room

    def settle(self, member: Member) -> None:
        self._others.pop(member, None)
        self._sockets.add(member)

    def leave(self, member: Member) -> None:
        self._others.pop(member, None)
        self._sockets.discard(member)

    def sweep(self) -> None:
        now = monotonic()
        for member in (*self._sockets, *self._others):
            member.check(now)

    def _warn(self) -> None:
        if monotonic() - self._warned > _QUIET:
            self._warned = monotonic()
            log.warning("This server is full: it has room for %d connections.", self._most)
