"""The relays that Facedown knows, and how to name another."""

import re
from dataclasses import dataclass, replace

_SSH = 22
_NAMED = re.compile(
    r"(?:ssh://)?(?:(?P<user>[^\s@]+)@)?"
    r"(?:(?P<host>\w[\w.-]{0,252})|\[(?P<ipv6>[0-9A-Fa-f:.]+)\])(?::(?P<port>[0-9]{1,5}))?/?"
)


@dataclass(frozen=True)
class Relay:
    host: str
    port: int = _SSH
    user: str = "facedown"
    forward: int = 80
    """The port to ask for, as in `ssh -R 80:…`."""
    command: str | None = None

    def __str__(self) -> str:
        host = f"[{self.host}]" if ":" in self.host else self.host
        return host if self.port == _SSH else f"{host}:{self.port}"


KNOWN = (
    # Its address is made from our key, and so lasts. This user asks for no GitHub look-up.
    Relay("srv.us", user="nomatch", forward=1),
    Relay("localhost.run", user="nokey", command="--output json"),
)
"""The best first."""


def choose(named: str | None) -> tuple[Relay, ...]:
    """The relays to try, in order. Someone who names one has trusted no other."""
    if named is None:
        return KNOWN
    parts = _NAMED.fullmatch(named.strip())
    if not parts or not 0 < (port := int(parts["port"] or _SSH)) < 65536:
        names = ", ".join(map(str, KNOWN))
        raise ValueError(f"“{named}” is not a relay. Give {names}, or your own as user@host:port.")
    host = (parts["host"] or parts["ipv6"]).lower()
    known = (relay for relay in KNOWN if (relay.host, relay.port) == (host, port))
    relay = next(known, Relay(host, port))
    return (replace(relay, user=parts["user"] or relay.user),)
