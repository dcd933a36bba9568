"""Table codes, seat ids and tokens."""

import hashlib
import hmac
import re
import secrets
import unicodedata
from base64 import urlsafe_b64encode

from facedown.engine.base import Seat
from facedown.tables.errors import NoSuchTable

ALPHABET = "3479ACDEFGHJKMNPQRTWXY"
"""No two look alike, and nine of them make just over 40 bits."""
_LENGTH = 9
_IN_A_LINK = re.compile(r".*/t/([^/?#]+)", re.IGNORECASE)
_TOKEN = re.compile(r"[\w-]{24}", re.ASCII)


def code_from(token: str) -> str:
    """The code of the table that this token opens, so that opening it twice makes one table."""
    number = int(hashed(f"code {token}"), 16)
    base = len(ALPHABET)
    return _grouped("".join(ALPHABET[number // base**place % base] for place in range(_LENGTH)))


def new_code() -> str:
    return code_from(new_token())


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


def derived_token(secret: str, *purpose: str) -> str:
    """As good as a new one to anyone without the secret, but the same each time."""
    made = hmac.digest(secret.encode(errors="replace"), ascii(purpose).encode(), "sha256")
    return urlsafe_b64encode(made[:18]).decode()


def token_in(pasted: str) -> str:
    """The token of a personal link, with whatever a chat app or a sentence put round it."""
    found = _TOKEN.search(pasted.replace("%23", "#").rpartition("#")[2])
    return found[0] if found else ""


def hashed(token: str) -> str:
    """All that is stored of a token. With 144 random bits behind it, it needs no salt."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _grouped(letters: str) -> str:
    return f"{letters[:3]}-{letters[3:6]}-{letters[6:]}"
