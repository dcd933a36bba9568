"""Where an alert may go. An address is a person's input, so it is read strictly and built anew."""

import base64
import re
import secrets
from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Literal, cast

from facedown.engine.errors import Malformed
from facedown.engine.frozen import Frozen
from facedown.engine.words import _
from facedown.storage.alerts import Recipient

Kind = Literal["push", "ntfy", "discord"]

MAX_URL = 2000

_KNOWN: dict[str, tuple[str, ...]] = {
    "ntfy": ("ntfy.sh",),
    "discord": ("discord.com", "discordapp.com", "ptb.discord.com", "canary.discord.com"),
    "push": (
        "fcm.googleapis.com",
        "jmt17.google.com",  # Chromium's
        "updates.push.services.mozilla.com",
        "*.push.apple.com",
        "*.notify.windows.com",
    ),
}
_USUAL_PORTS = {"http": 80, "https": 443}
# No user, backslash or space: whatever two readers of a URL might disagree on.
_URL = re.compile(
    r"(?P<scheme>https?)://(?P<name>[\w.-]+|\[[\da-f:]+\])(?::(?P<port>\d{1,5}))?"
    r"(?P<path>/[\w.~%!$&'()*+,;=:@/-]*)?(?P<query>\?[\w.~%!$&'()*+,;=:@/?-]*)?(?:#.*)?",
    re.ASCII | re.IGNORECASE,
)
_TOPIC = re.compile(r"(?:/[\w~-][\w.~-]*)*/[\w-]{1,64}")
_WEBHOOK = re.compile(r"/api(?:/v\d+)?/webhooks/(?P<hook>\d+/[\w-]+)(?:/slack|/github)?")


class Address(Frozen):
    kind: Kind
    host: str
    """With its port, unless that is the usual one."""
    url: str
    p256dh: str = ""
    auth: str = ""

    def __repr__(self) -> str:
        return f"<{self.kind} address at {self.host}>"


class Addresses:
    """The known services, and the hosts that the operator has added."""

    def __init__(self, further: Iterable[str], ntfy_server: str) -> None:
        self._further = frozenset(further)
        self._ntfy_server = ntfy_server

    def new_topic(self) -> str:
        """A topic's name is its only password."""
        return f"{self._ntfy_server}/facedown-{secrets.token_hex(12)}"

    def of(self, recipient: Recipient) -> Address:
        """Read afresh, since the operator may have withdrawn its host."""
        kind = cast(Kind, recipient.kind)
        return self.read(kind, recipient.url, recipient.p256dh, recipient.auth)

    def read(self, kind: Kind, typed: str, p256dh: str = "", auth: str = "") -> Address:
        if len(typed) > MAX_URL:
            raise Malformed(_("That address is too long: the limit is {n} characters.", n=MAX_URL))
        found = _URL.fullmatch(typed.strip().removeprefix("<").removesuffix(">"))
        if not found:
            raise Malformed(_("That is not a plain web address. Copy all of it, from https:// on."))
        scheme, name = found["scheme"].lower(), found["name"].lower()
        port = int(found["port"] or _USUAL_PORTS[scheme])
        host = name if port == _USUAL_PORTS[scheme] else f"{name}:{port}"
        path, query = found["path"] or "", found["query"] or ""

        known = (scheme, port) == ("https", 443) and any(fnmatchcase(name, k) for k in _KNOWN[kind])
        own_ntfy = kind == "ntfy" and f"{self._ntfy_server}/".startswith(f"{scheme}://{host}/")
        if not (known or own_ntfy or self._further & {host, f"{name}:{port}"}):
            raise Malformed(
                _(
                    "This server does not send that kind of alert to {host}. Whoever runs it can "
                    "allow that with FACEDOWN_ALERT_HOSTS.",
                    host="://".join((scheme, host))[:100],
                )
            )

        if kind == "push":
            p256dh, auth = _push_keys(p256dh, auth)
            url = f"{scheme}://{host}{path}{query}"
            return Address(kind=kind, host=host, url=url, p256dh=p256dh, auth=auth)
        path = path.rstrip("/")
        if kind == "ntfy" and not _TOPIC.fullmatch(path):
            raise Malformed(
                _("An ntfy address ends with its topic: up to 64 letters, digits, - and _.")
            )
        if kind == "discord" and known:
            host, path = "discord.com", _webhook(path)
        return Address(kind=kind, host=host, url=f"{scheme}://{host}{path}{query}")


def _webhook(path: str) -> str:
    if not (found := _WEBHOOK.fullmatch(path)):
        raise Malformed(
            _(
                "That is not a webhook’s address. In Discord, open the channel’s settings, then "
                "Integrations, Webhooks and Copy Webhook URL."
            )
        )
    # With no version named, Discord counts its waits in milliseconds.
    return f"/api/v10/webhooks/{found['hook']}"


def _push_keys(p256dh: str, auth: str) -> tuple[str, str]:
    try:
        point, secret = from_base64(p256dh), from_base64(auth)
    except ValueError:
        point = secret = b""
    if (len(point), point[:1], len(secret)) != (65, b"\x04", 16):
        raise Malformed(_("Web Push needs the “keys” that the browser gave: “p256dh” and “auth”."))
    return to_base64(point), to_base64(secret)


def from_base64(text: str) -> bytes:
    return base64.urlsafe_b64decode(text + "==")


def to_base64(data: bytes) -> str:
    return base64.urlsafe_b64encode(data).decode().rstrip("=")
