"""Measures one connection's requests as they arrive, with the parser that uvicorn then uses."""

import json
import math
from http import HTTPStatus
from time import monotonic

import httptools

from facedown.settings import MAX_REQUEST
from facedown.web.connections import limits


class TurnedAway(Exception):
    """It comes before the request has been read, so it knows no language and draws no page."""

    def __init__(self, status: int, code: str, sentence: str) -> None:
        body = json.dumps({"code": code, "message": sentence})
        self.answer = (
            f"HTTP/1.1 {status} {HTTPStatus(status).phrase}\r\n"
            "content-type: application/json\r\nconnection: close\r\n"
            f"content-length: {len(body)}\r\n\r\n{body}"
        ).encode()


class Requests:
    def __init__(self) -> None:
        self.unanswered = 0
        """Requests whose headers have all come, and whose answers have not begun."""
        self.arriving = False
        self.upgrading = False
        self.due = monotonic() + limits.PATIENCE
        """By when the request must be whole. Between requests, uvicorn keeps the time."""
        self._began = math.inf
        self._target = self._size = self._count = self._body = self._unparsed = 0
        self._parser = httptools.HttpRequestParser(self)
        self._parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does

    def measure(self, data: bytes) -> None:
        """Raise `TurnedAway` if these bytes go past a limit."""
        self._await_request()
        self._unparsed += len(data)
        self.upgrading = False
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade:
            self.upgrading = True
        except httptools.HttpParserCallbackError as error:
            raise error.__context__ or error from None
        except httptools.HttpParserError:
            raise TurnedAway(400, "malformed", "That is not an HTTP request.") from None
        # The parser says nothing of a header until it ends, and one may never end.
        if self._unparsed > limits.TARGET + limits.HEADERS:
            raise _too_many_headers()

    def close(self) -> None:
        del self._parser  # It refers back to this, and would wait for the collector.

    def _await_request(self) -> None:
        if self.due == math.inf:
            self.due = monotonic() + limits.PATIENCE

    # The parser calls the rest.

    def on_message_begin(self) -> None:
        self._await_request()
        self._began = monotonic()
        self._target = self._size = self._count = self._body = 0
        self.arriving = True

    def on_url(self, part: bytes) -> None:
        self._target += len(part)
        if self._target > limits.TARGET:
            sentence = f"That address is too long: the limit is {limits.TARGET:,} bytes."
            raise TurnedAway(414, "too_large", sentence)

    def on_header(self, name: bytes, value: bytes) -> None:
        self._size += len(name) + len(value) + len(b": \r\n")
        self._count += 1
        if self._size > limits.HEADERS or self._count > limits.HEADER_COUNT:
            raise _too_many_headers()

    def on_headers_complete(self) -> None:
        self._unparsed = 0
        self.unanswered += 1
        if self.unanswered > limits.UNANSWERED:
            sentence = f"Send at most {limits.UNANSWERED} requests before reading their answers."
            raise TurnedAway(429, "too_fast", sentence)

    def on_body(self, part: bytes) -> None:
        self._unparsed = 0
        self._body += len(part)
        # Any long body but a picture's has been answered by now, with a refusal.
        welcome = self.unanswered and self._body > MAX_REQUEST
        last_due = self._began + (limits.LONGEST_UPLOAD if welcome else limits.LONGEST)
        self.due = min(self.due + len(part) / limits.SLOWEST_BODY, last_due)

    def on_message_complete(self) -> None:
        self.arriving = False
        if self.unanswered:  # or else it was refused early, and uvicorn has stopped keeping time
            self.due = math.inf


def _too_many_headers() -> TurnedAway:
    sentence = (
        f"The headers are too large: the limit is {limits.HEADER_COUNT} of them, and "
        f"{limits.HEADERS:,} bytes in all. In a browser, clear this site's cookies."
    )
    return TurnedAway(431, "too_large", sentence)
