"""One connection. To the event loop it is the protocol, and to uvicorn the transport."""

import asyncio
import math
import socket
import struct
import sys
from contextlib import suppress
from time import monotonic
from typing import Any, cast

from facedown.web.connections import limits
from facedown.web.connections.crowd import Crowd
from facedown.web.connections.requests import Requests, TurnedAway

_RESET = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)
"""To linger for no time, so that the system too drops what was never read."""


class Connection(asyncio.Protocol, asyncio.Transport):
    _wire: asyncio.Transport

    def __init__(self, crowd: Crowd, protocol: asyncio.Protocol) -> None:
        self._crowd = crowd
        self._protocol = protocol
        self._requests: Requests | None = Requests()
        """None once it is a socket, or has been turned away."""
        self._turned_away = False
        self._unread = 0
        self._read_by = self._gone_by = math.inf

    def check(self, now: float) -> None:
        """Let go of it, if it is late in sending or in reading."""
        if now > self._gone_by:
            self.abort()
        elif now > self._read_by:
            unread = self._wire.get_write_buffer_size()
            if unread < self._unread:
                self._await_reading()
            else:
                self.abort()
        elif self._requests and now > self._requests.due and not self.is_closing():
            if self._requests.arriving:
                sentence = "That request took too long to arrive. Try again."
                self._turn_away(TurnedAway(408, "too_slow", sentence))
            else:
                self.close()

    def _await_reading(self) -> None:
        self._unread = self._wire.get_write_buffer_size()
        self._read_by = monotonic() + limits.PATIENCE if self._unread else math.inf

    def _turn_away(self, refusal: TurnedAway) -> None:
        self._stop_measuring()
        self._turned_away = True
        self._gone_by = monotonic() + limits.FAREWELL
        self._wire.write(refusal.answer)
        self._wire.resume_reading()
        with suppress(OSError):
            self._wire.write_eof()

    def _stop_measuring(self) -> None:
        if self._requests:
            self._requests.close()
            self._requests = None

    # What the event loop calls.

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._wire = cast(asyncio.Transport, transport)
        self._protocol.connection_made(self)
        self._crowd.admit(self)

    def data_received(self, data: bytes) -> None:
        if self._turned_away:
            return
        if self._unread and self._wire.get_write_buffer_size() > limits.UNREAD:
            self.abort()  # Every ping is answered, whether or not the answers are read.
            return
        if requests := self._requests:
            try:
                requests.measure(data)
                if requests.upgrading and not self._crowd.has_room_for_a_socket():
                    raise TurnedAway(503, "unavailable", "This server has no room for a socket.")
            except TurnedAway as refusal:
                self._turn_away(refusal)
                return
            if not requests.arriving and requests.unanswered:
                self._crowd.heard(self)
        self._protocol.data_received(data)

    def eof_received(self) -> None:
        self.close()

    def pause_writing(self) -> None:
        self._await_reading()
        self._protocol.pause_writing()

    def resume_writing(self) -> None:
        if not self._wire.is_closing():
            self._unread, self._read_by = 0, math.inf
        self._protocol.resume_writing()

    def connection_lost(self, exc: Exception | None) -> None:
        self._crowd.leave(self)
        self._stop_measuring()
        protocol, self._protocol = self._protocol, asyncio.Protocol()  # to undo a cycle
        protocol.connection_lost(exc)

    # What uvicorn calls.

    def write(self, data: bytes | bytearray | memoryview) -> None:
        if self._turned_away or self._wire.is_closing():
            return
        if self._requests and data[:9] == b"HTTP/1.1 " and data[9:10] != b"1":
            self._requests.unanswered = max(self._requests.unanswered - 1, 0)
        self._wire.write(data)

    def close(self) -> None:
        """By itself, the event loop would wait for ever for the last bytes to be read."""
        if not self._wire.is_closing():
            self._await_reading()
            self._gone_by = min(self._gone_by, monotonic() + limits.LONGEST)
            self._wire.close()

    def abort(self) -> None:
        with suppress(OSError):
            if raw := self._wire.get_extra_info("socket"):
                raw.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET)
        self._crowd.leave(self)
        self._wire.abort()

    def set_protocol(self, protocol: asyncio.BaseProtocol) -> None:
        """The request was for a WebSocket."""
        self._protocol = cast(asyncio.Protocol, protocol)
        self._stop_measuring()
        self._crowd.settle(self)

    def get_protocol(self) -> asyncio.BaseProtocol:
        return self._protocol

    def is_closing(self) -> bool:
        return self._turned_away or self._wire.is_closing()

    def get_extra_info(self, name: str, default: Any = None) -> Any:
        return self._wire.get_extra_info(name, default)

    def pause_reading(self) -> None:
        self._wire.pause_reading()

    def resume_reading(self) -> None:
        self._wire.resume_reading()
