"""The host's key: what the person at the server's terminal has, and nobody else.

Neither a peer's address nor `Host` can tell us who that is: behind a tunnel or a proxy everyone
comes from loopback, and anyone can send any header.
"""

import hashlib
import os
from hmac import compare_digest

from starlette.requests import HTTPConnection
from starlette.responses import Response

from facedown.keys import HOST_KEY, Keys

_LIFETIME = 400 * 24 * 60 * 60


class HostKey:
    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        # Browsers give all ports of a host the same cookies, so each database has its own name.
        self._cookie = f"facedown_key_{hashlib.sha256(os.fsencode(keys.folder)).hexdigest()[:8]}"

    def link(self, address: str) -> str:
        """For the terminal. It gives the key to the browser that opens it."""
        return f"{address}/host?key={self._keys.host_key()}"

    def fits(self, offered: str) -> bool:
        key = self._keys.read(HOST_KEY) if offered else None
        return key is not None and compare_digest(offered.encode(errors="replace"), key.encode())

    def is_held_by(self, connection: HTTPConnection) -> bool:
        """A browser has it in a cookie, and a program sends it as a bearer token."""
        kind, _space, token = connection.headers.get("authorization", "").partition(" ")
        bearer = token.strip() if kind.lower() == "bearer" else ""
        return self.fits(connection.cookies.get(self._cookie, "")) or self.fits(bearer)

    def give(self, response: Response, *, path: str, secure: bool) -> None:
        key = self._keys.host_key()
        response.set_cookie(self._cookie, key, _LIFETIME, path=path, secure=secure, httponly=True)
