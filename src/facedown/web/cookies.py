"""What a browser keeps for us. What it sends does not grow with the number of its tables."""

import re
from collections.abc import Sequence

from starlette.requests import HTTPConnection
from starlette.responses import Response

from facedown.tables.codes import hashed

_LIFETIME = 400 * 24 * 60 * 60
"""The longest that browsers allow. Every visit renews it."""
_SECRET = re.compile(r"[\w-]{24}", re.ASCII)
_OF_A_TABLE = re.compile(r"facedown-([0-9A-Z]{3}-[0-9A-Z]{3}-[0-9A-Z]{3})")
_INVITATIONS = "facedown_invited"
_KEY = re.compile(r"[0-9a-f]{10}")
_KEYS_KEPT = 4
_LANGUAGE = "facedown_language"
_HOLDER = "facedown_holder"
_HOLDER_LIFETIME = 30 * 24 * 60 * 60
NOBODY = "-"
"""The holder of a device that shows its cover."""
COVERING = f"{_HOLDER}={NOBODY}; max-age={_HOLDER_LIFETIME}"
"""The cookie that a page's script sets to say so."""


class Cookies:
    """Browsers send a host's cookies to all of its ports, so no server may undo another's."""

    def __init__(self, root: str) -> None:
        self._path = root or "/"
        # Servers share a secret only where they would set the very same cookie for it.
        plain = f"facedown_browser_{hashed(root)[:6]}" if root else "facedown_browser"
        self._names = {False: plain, True: f"{plain}_tls"}

    def secret(self, connection: HTTPConnection) -> str | None:
        """What this browser's seats are kept under."""
        sent = (connection.cookies.get(self._names[secure], "") for secure in (True, False))
        return next(filter(_SECRET.fullmatch, sent), None)

    def set_secret(self, response: Response, secret: str, *, secure: bool) -> None:
        self._set(response, self._names[secure], secret, secure=secure)

    def may_hold_seats(self, connection: HTTPConnection) -> bool:
        return bool(self.secret(connection) or self.tables(connection))

    def tables(self, connection: HTTPConnection) -> dict[str, list[str]]:
        """Tokens in a cookie for each table, as the first release kept them."""
        return {
            name[1]: [token for token in value.split(".") if token]
            for key, value in connection.cookies.items()
            if (name := _OF_A_TABLE.fullmatch(key))
        }

    def set_table(
        self, response: Response, code: str, tokens: Sequence[str], *, secure: bool
    ) -> None:
        self._set(response, f"facedown-{code}", ".".join(tokens), secure=secure)

    def invitations(self, connection: HTTPConnection) -> list[str]:
        """The keys of the latest few tables that this browser has looked at without a seat."""
        kept = connection.cookies.get(_INVITATIONS, "").split(".")[:_KEYS_KEPT]
        return list(filter(_KEY.fullmatch, kept))

    def add_invitation(
        self, connection: HTTPConnection, response: Response, key: str, *, secure: bool
    ) -> None:
        keys = list(dict.fromkeys([key, *self.invitations(connection)]))
        self._set(response, _INVITATIONS, ".".join(keys[:_KEYS_KEPT]), secure=secure)

    def language(self, connection: HTTPConnection) -> str:
        """The one that was chosen here, if any."""
        return connection.cookies.get(_LANGUAGE, "")

    def set_language(self, response: Response, code: str) -> None:
        self._set(response, _LANGUAGE, code, secure=False)  # no secret, and so one for both schemes

    def holder(self, connection: HTTPConnection) -> str | None:
        """Who last asked for their hand at this table, if the device is passed round there."""
        return connection.cookies.get(_HOLDER) or None

    def set_holder(self, response: Response, code: str, holder: str | None) -> None:
        """It is no secret and opens no seat. Scripts may change it, to cover with no network."""
        path = f"{self._path.rstrip('/')}/t/{code}"
        response.set_cookie(_HOLDER, holder or "", _HOLDER_LIFETIME if holder else 0, path=path)

    def _set(self, response: Response, name: str, value: str, *, secure: bool) -> None:
        lifetime = _LIFETIME if value else 0
        response.set_cookie(name, value, lifetime, path=self._path, secure=secure, httponly=True)
