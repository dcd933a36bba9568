"""Moves as HTML forms. A button's value holds the move, and the form's other fields complete it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2s
from typing import Any
from urllib.parse import parse_qsl, quote_plus

from starlette.requests import Request

from facedown.engine.base import Offer

# What a form says about itself, which is no part of its move.
STAMP = "form.stamp"
BOXES = "form.boxes"
HEARERS = "form.to"
"""On the correction of a whisper, in case its words must go to the say box."""
FILE = "form.file"
_PREFILLED = "form.prefilled"
_OF_A_PICKER = ("picture", "description")
"""A form sends these though no picture has been chosen."""

_quoted = lru_cache(maxsize=1024)(quote_plus)  # one of the small caches: see `Wording`


def spell(move: Offer | str, /, **fields: Any) -> str:
    """The value of a `move` button or field: an offer, or a move's type, with these changes."""
    given = {"type": move} if isinstance(move, str) else vars(move.move)
    return _spelt(given | fields)


def read_form(fields: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The move that a form holds.

    A field left blank keeps the value that the button gave it. One that was emptied does not.
    """
    spelt: list[tuple[str, str]] = []
    typed: list[tuple[str, str]] = []
    prefilled = set()
    for name, value in fields:
        if name == "move":
            spelt += parse_qsl(value)
        elif name == _PREFILLED:
            prefilled.add(value.removesuffix("[]"))
        elif name not in ("id", STAMP, BOXES, FILE, HEARERS):
            typed.append((name, value.replace("\r\n", "\n")))  # forms rewrite line ends
    move = _gather(spelt)
    for name, given in _gather(typed).items():
        filled = given.strip() if isinstance(given, str) else given
        if filled or name in prefilled or not (name in move or name in _OF_A_PICKER):
            move[name] = given
    return move


def request_of(fields: Sequence[tuple[str, str]]) -> str | None:
    """What makes a form safe to send twice: a script's id, or all that a stamped form holds."""
    given = dict(fields)
    if "id" in given or STAMP not in given:
        return given.get("id")
    return blake2s(repr(fields).encode(), digest_size=12).hexdigest()


async def posted(request: Request) -> list[tuple[str, str]]:
    async with request.form(max_files=0) as form:
        return [(name, str(value)) for name, value in form.multi_items()]


def _spelt(fields: dict[str, Any]) -> str:
    pairs = []
    for name, value in fields.items():
        if isinstance(value, (list, tuple)):
            pairs += [f"{name}[]={_quoted(str(item))}" for item in value]
        elif value is not None and value is not False and value != "":
            pairs.append(f"{name}={_quoted(str(value))}")
    return "&".join(pairs)


def _gather(fields: list[tuple[str, str]]) -> dict[str, Any]:
    lists: dict[str, list[str]] = {}
    for name, value in fields:
        if name.endswith("[]"):
            lists.setdefault(name[:-2], []).extend([value] if value.strip() else [])
    return {name: value for name, value in fields if not name.endswith("[]")} | lists
