"""Finds the public address in what a relay prints.

A greeting has other links in it, so only a whole line of a known shape is believed.
"""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto


class Life(Enum):
    LASTING = auto()
    """The same on another day."""
    CONNECTION = auto()
    """The same until the line drops."""
    SHIFTING = auto()
    """The relay may change it at any time."""
    UNKNOWN = auto()
    """It stood alone on a line, from a relay of no kind that we know."""


@dataclass(frozen=True)
class Address:
    url: str
    life: Life

    @property
    def lasts(self) -> bool:
        return self.life is Life.LASTING

    @property
    def encrypted(self) -> bool:
        return self.url.startswith("https://")


_HOST = r"[A-Za-z0-9][A-Za-z0-9.-]{0,252}(?::[0-9]{1,5})?"
_URL = rf"(?P<url>https?://{_HOST})/?"
_SHAPES = {
    re.compile(rf"[0-9]+: {_URL}(?:, .*)?"): Life.LASTING,  # srv.us
    re.compile(rf"HTTPS?: {_URL}"): Life.CONNECTION,  # sish
    re.compile(rf"\S+ tunneled with tls termination, {_URL}"): Life.SHIFTING,  # localhost.run
}
_ESCAPES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]")


def address_in(line: str) -> Address | None:
    if (event := _event(line)) is not None:
        host = str(event.get("address", ""))
        opened = event.get("status", "success") == "success" and event.get("type") != "closed"
        if event.get("event") == "tcpip-forward" and opened and re.fullmatch(_HOST, host):
            return Address(f"https://{host.lower()}", Life.SHIFTING)
        return None
    for shape, life in _SHAPES.items():
        if found := shape.fullmatch(_plain(line)):
            return Address(found["url"].lower(), life)
    return None


def bare_address_in(line: str) -> Address | None:
    """It may be only a link in a greeting, so it gives way to any that `address_in` finds."""
    found = re.fullmatch(_URL, _plain(line))
    return Address(found["url"].lower(), Life.UNKNOWN) if found else None


def words_in(text: str) -> list[str]:
    """Its lines as a person would read them, with nothing left that could steer a terminal."""
    if (event := _event(text)) is not None:
        text = str(event.get("message", ""))
    return [plain for line in text.splitlines() if (plain := _plain(line))]


def _plain(line: str) -> str:
    return "".join(filter(str.isprintable, _ESCAPES.sub("", line).expandtabs())).strip()


def _event(line: str) -> dict[str, object] | None:
    """localhost.run can speak in lines of JSON."""
    with suppress(ValueError, RecursionError):
        if isinstance(event := json.loads(line), dict):
            return event
    return None
