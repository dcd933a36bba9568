"""A picture's id ends in its size, so a page can leave room for it without asking the database."""

import re
import secrets

_ID = re.compile(r"[0-9a-f]{24}-([1-9][0-9]{0,3})x([1-9][0-9]{0,3})")


def new_id(size: tuple[int, int]) -> str:
    return f"{secrets.token_hex(12)}-{size[0]}x{size[1]}"


def size_of(picture: str) -> tuple[int, int] | None:
    """Its width and height, or None if this is no picture's id."""
    found = _ID.fullmatch(picture)
    return (int(found[1]), int(found[2])) if found else None
