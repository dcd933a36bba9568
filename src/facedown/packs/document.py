"""A pack's file as plain fields: within limits, with letter case and stray spaces tidied."""

import re
import tomllib
import unicodedata
from pathlib import Path
from typing import Any

from facedown.packs.places import Place, find_lines
from facedown.packs.problems import BadPack, quoted
from facedown.packs.rows import Fields
from facedown.packs.spelling import as_meant, field_name

MAX_CHARACTERS = 1_000_000
MAX_ENTRIES = 1000
MAX_DEPTH = 16

_CHOICES = {"kind", "stat", "contest", "suit", "difficulty", "stage"}
_NUMBERS = {"format", "act"}
_BLANK = re.compile(r"\{\s*+([\w.]++)\s*+\}")
_TOO_DEEP = f"It is nested too deeply: the limit is {MAX_DEPTH} levels."
# tomllib's time and memory grow with the square of a dotted key's length, so we look first.
_KEY_PART = r"""\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(f"(?:{_KEY_PART}){{{MAX_DEPTH}}}")


def read_fields(typed: str) -> tuple[Fields, dict[Place, int]]:
    """The fields, and the line that each is on."""
    if len(typed) > MAX_CHARACTERS:
        raise BadPack(f"It is too large: the limit is {MAX_CHARACTERS:,} characters.")
    typed = re.sub(r"\r\n?", "\n", typed.removeprefix("\ufeff"))
    text = as_meant(typed)
    if _LONG_KEY.search(text):
        raise BadPack(_TOO_DEEP)
    try:
        return _tidy_table(tomllib.loads(text), depth=1), find_lines(text)
    except RecursionError:
        raise BadPack(_TOO_DEEP) from None
    except ValueError as error:
        line = _faulty_line(error, text, typed)
        raise BadPack(f"It is not valid TOML. {error}.{line}") from None


def _faulty_line(error: ValueError, text: str, typed: str) -> str:
    """The line that tomllib means, and the culprit if it is one that is hard to see."""
    spot = re.search(r"at line (\d+), column (\d+)\)$", str(error))
    if spot is None:
        return ""
    row, column = int(spot[1]) - 1, int(spot[2]) - 1
    line, culprit = typed.split("\n")[row], text.split("\n")[row][column:][:1]
    if str(error).startswith(("Cannot overwrite", "Cannot declare")):
        return f" The line {quoted(line)} repeats an earlier one. Is a [[heading]] missing above?"
    if not culprit.isascii() and (name := unicodedata.name(culprit, "").lower()):
        return f" The line {quoted(line)} has a {name} there. Retype it in a plain text editor."
    return f" The line is {quoted(line)}."


def text_of(path: Path) -> str:
    try:
        if not path.is_file():
            raise BadPack("There is no such file.")
        with path.open(encoding="utf-8-sig") as file:
            return file.read(MAX_CHARACTERS + 1)
    except UnicodeDecodeError:
        raise BadPack("It is not UTF-8 text. Save it again with UTF-8 as its encoding.") from None
    except OSError as error:
        raise BadPack(f"It cannot be read: {error.strerror}.") from None


def _tidy_table(table: Fields, depth: int) -> Fields:
    tidy: Fields = {}
    for typed, value in table.items():
        key = field_name(typed)
        if key in tidy:
            first = next(other for other in table if field_name(other) == key)
            raise BadPack(f"{quoted(first)} and {quoted(typed)} are the same field. Keep one.")
        tidy[key] = _tidy(key, value, depth + 1)
    return tidy


def _tidy(key: str, value: Any, depth: int) -> Any:
    match value:
        case dict() | list() if depth > MAX_DEPTH:
            raise BadPack(_TOO_DEEP)
        case dict():
            return _tidy_table(value, depth)
        case list() if len(value) > MAX_ENTRIES:
            raise BadPack(f"{quoted(key)} is too long: the limit is {MAX_ENTRIES:,} entries.")
        case list():
            return [_tidy(key, row, depth + 1) for row in value]
        case bool() if key in _NUMBERS:
            return str(value).lower()  # Or Python would take `true` for 1.
        case str() if key in _NUMBERS and re.fullmatch(r"\s*\d{1,9}\s*", value):
            return int(value)
        case str() if key in _CHOICES:
            return unicodedata.normalize("NFKC", value).strip().removesuffix(".").casefold()
        case str():
            text = unicodedata.normalize("NFC", value.strip())
            return _BLANK.sub(lambda blank: f"{{{blank[1].casefold()}}}", text)
        case _:
            return value
