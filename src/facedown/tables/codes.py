"""Table codes, seat ids and tokens."""

import hashlib
import re
import secrets
import unicodedata

from facedown.engine.base import Seat
from facedown.tables.errors import NoSuchTable

ALPHABET = "3479ACDEFGHJKMNPQRTWXY"
"""No two look alike, and nine of them make just over 40 bits."""
_LENGTH = 9
_IN_A_LINK = re.compile(r".*/t/([^/?#]+)", re.IGNORECASE)


def new_code() -> str:
    return _grouped("".join(secrets.choice(ALPHABET) for _ in range(_LENGTH)))


def read_code(typed: str) -> str:
    """A code as people type or paste it: in any case, spaced anyhow, or inside a link."""
    if link := _IN_A_LINK.match(typed.strip()):
        typed = link[1]
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))
    if len(letters) != _LENGTH or not set(letters) <= set(ALPHABET):
        raise NoSuchTable
    return _grouped(letters)


def new_seat() -> Seat:
    return secrets.token_hex(4)


def new_token() -> str:
    return secrets.token_urlsafe(18)


def hashed(token: str) -> str:
    """All that is stored of a token. With 144 random bits behind it, it needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _grouped(letters: str) -> str:
    return f"{letters[:3]}-{letters[3:6]}-{letters[6:]}"
