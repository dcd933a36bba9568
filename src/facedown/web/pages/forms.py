"""Moves as HTML forms. A button's value holds the move, and the form's other fields complete it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qsl, quote_plus

from starlette.requests import Request

from facedown.engine.base import Move, Offer


def spell(move: Offer | str, /, **fields: Any) -> str:
    """The value of a `move` button or field: an offer, or a move's type, with these changes."""
    if isinstance(move, str):
        return _spelt({"type": move} | fields)
    return _spelt(vars(move.move) | fields) if fields else _as_offered(move.move)


def read_form(fields: Iterable[tuple[str, str]]) -> dict[str, Any]:
    """The move that a form holds. A field left blank keeps the value that the button gave it."""
    spelt: list[tuple[str, str]] = []
    typed: list[tuple[str, str]] = []
    for name, value in fields:
        if name == "move":
            spelt += parse_qsl(value)
        elif name != "id":
            typed.append((name, value.replace("\r\n", "\n")))  # forms rewrite line ends
    move = _gather(spelt)
    for name, given in _gather(typed).items():
        if name not in move or (given.strip() if isinstance(given, str) else given):
            move[name] = given
    return move


async def posted(request: Request) -> list[tuple[str, str]]:
    async with request.form(max_files=0) as form:
        return [(name, str(value)) for name, value in form.multi_items()]


@lru_cache(maxsize=2048)
def _as_offered(move: Move) -> str:
    return _spelt(vars(move))


def _spelt(fields: dict[str, Any]) -> str:
    pairs = []
    for name, value in fields.items():
        if isinstance(value, (list, tuple)):
            pairs += [f"{name}[]={_quoted(item)}" for item in value]
        elif value is not None and value is not False and value != "":
            pairs.append(f"{name}={_quoted(value)}")
    return "&".join(pairs)


@lru_cache(maxsize=1024, typed=True)
def _quoted(value: object) -> str:
    return quote_plus(str(value))


def _gather(fields: list[tuple[str, str]]) -> dict[str, Any]:
    lists: dict[str, list[str]] = {}
    for name, value in fields:
        if name.endswith("[]"):
            lists.setdefault(name[:-2], []).extend([value] if value.strip() else [])
    return {name: value for name, value in fields if not name.endswith("[]")} | lists
