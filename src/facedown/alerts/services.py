"""How each service wants a notice, and what its answer means.

This is the only module that calls out. Its libraries are slow to load and large, so it is imported
when there is first something to send.
"""

import asyncio
import json
import os
import re
import time
from collections.abc import Mapping
from contextlib import aclosing, suppress
from urllib.parse import urlsplit

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from facedown.alerts.addresses import Address, from_base64, to_base64
from facedown.alerts.notice import Answer, Notice
from facedown.engine.base import Seat
from facedown.storage.alerts import AlertStore

_HOUR = 60 * 60
_LONGEST_ANSWER = 4096
_TRY_AGAIN = (408, 425, 429)
_SUPPRESS_EMBEDS = 4
_DISCORD_MARKUP = re.compile(r"[\\*_~`|<>\[\]()#:.-]")


class Services:
    def __init__(self, store: AlertStore) -> None:
        self._store = store
        self._vapid: Vapid | None = None
        # A bare transport follows no redirect, keeps no cookie, and logs no address.
        self._transport = httpx.AsyncHTTPTransport()

    def names_for(self, address: Address, names: Mapping[Seat, str]) -> Mapping[Seat, str]:
        """Names are the only words of players in a notice, and only Discord reads markup."""
        if address.kind != "discord":
            return names
        return {seat: _inert(name) for seat, name in names.items()}

    async def send(self, address: Address, notice: Notice, patience: float) -> Answer:
        if address.kind == "push":
            try:
                request = _push(address, notice, await self._signer())
            except ValueError:
                return Answer(verdict="dead", cause="its key is not on the curve")
        else:
            request = (_ntfy if address.kind == "ntfy" else _discord)(address, notice)
        try:
            async with (
                asyncio.timeout(patience),
                aclosing(await self._transport.handle_async_request(request)) as response,
            ):
                status = response.status_code
                if response.is_success:
                    return Answer(verdict="sent")
                if status < 500 and status not in _TRY_AGAIN:
                    return Answer(verdict="dead", cause=f"status {status}")
                return Answer(verdict="later", cause=f"status {status}", wait=await _wait(response))
        except (httpx.HTTPError, OSError) as error:
            return Answer(verdict="later", cause=type(error).__name__)

    async def public_key(self) -> str:
        public = (await self._signer()).public_key
        return to_base64(public.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint))

    async def close(self) -> None:
        await self._transport.aclose()

    async def _signer(self) -> Vapid:
        """Browsers subscribe to one key, so it is kept in the database, for every process."""
        if self._vapid is None:
            fresh = Vapid()
            fresh.generate_keys()
            kept = await self._store.key("vapid", fresh.private_pem().decode())
            self._vapid = Vapid.from_pem(kept.encode())
        return self._vapid


async def _wait(response: httpx.Response) -> float:
    """Discord says how long in the body, and more exactly than in the usual header."""
    body = b""
    async for chunk in response.aiter_raw():
        if len(body := body + chunk) > _LONGEST_ANSWER:
            break
    asked = response.headers.get("retry-after", 0)
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        asked = json.loads(body)["retry_after"]
    with suppress(ValueError, TypeError, OverflowError):
        if float(asked) > 0:
            return min(float(asked), 24 * _HOUR)
    return 0


def _ntfy(address: Address, notice: Notice) -> httpx.Request:
    """As JSON to the server's root, since a header could not hold every title."""
    url = urlsplit(address.url)
    root, _slash, topic = url.path.rpartition("/")
    body = {"topic": topic, "title": notice.title, "message": notice.text, "click": notice.link}
    return _post(url._replace(path=f"{root}/").geturl(), body)


def _discord(address: Address, notice: Notice) -> httpx.Request:
    body = {
        "username": "Facedown",
        "content": f"**{notice.title}**\n{notice.text}\n{notice.link}",
        "allowed_mentions": {"parse": []},
        "flags": _SUPPRESS_EMBEDS,
    }
    # Without `wait`, Discord says yes even to a message that it does not keep.
    return _post(httpx.URL(address.url).copy_set_param("wait", "true"), body)


def _inert(name: str) -> str:
    """A name that shows as typed, and is no link, heading or mention."""
    return _DISCORD_MARKUP.sub(r"\\\g<0>", name).replace("@", "@\N{ZERO WIDTH SPACE}")


def _push(address: Address, notice: Notice, signer: Vapid) -> httpx.Request:
    """Encrypted for one browser (RFC 8291), and signed as this server (RFC 8292)."""
    shown = {"title": notice.title, "body": notice.text, "url": notice.link, "table": notice.table}
    content = http_ece.encrypt(
        json.dumps(shown, ensure_ascii=False).encode(),
        salt=os.urandom(16),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=from_base64(address.p256dh),
        auth_secret=from_base64(address.auth),
    )
    claims = {
        "aud": f"{urlsplit(address.url).scheme}://{address.host}",
        "sub": _contact(notice.link),
        "exp": int(time.time()) + 12 * _HOUR,
    }
    headers = {
        **signer.sign(claims),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(7 * 24 * _HOUR),
        "Urgency": "high",  # or a dozing phone may keep it back for hours
        "User-Agent": "Facedown",
    }
    return httpx.Request("POST", address.url, headers=headers, content=content)


def _contact(link: str) -> str:
    """A signature must say whose it is, and Apple refuses localhost."""
    name = urlsplit(link).hostname or ""
    public = link.startswith("https:") and re.fullmatch(r"[\w-]+(\.[\w-]+)+", name)
    return f"https://{name}" if public else "mailto:facedown@example.org"


def _post(url: str | httpx.URL, body: object) -> httpx.Request:
    return httpx.Request("POST", url, headers={"User-Agent": "Facedown"}, json=body)
