"""The languages that Facedown speaks: English, and one for each gettext catalog in this folder.

A catalog is read from its `.po` file when it is first wanted, so nothing is ever compiled or stale.
"""

import json
from collections.abc import Iterable, Mapping
from functools import cache
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from facedown.engine.words import ENGLISH, Language

FOLDER = Path(__file__).parent

_read: dict[str, Language] = {ENGLISH.code: ENGLISH}


@cache
def names() -> Mapping[str, str]:
    """What each calls itself, by its code. Every page lists them, and Babel is slow to say."""
    found: dict[str, str] = json.loads((FOLDER / "names.json").read_bytes())
    return found


def best(tags: Iterable[str]) -> str:
    """The code of the first of these that we speak: `es-MX` gets `es`."""
    codes = {code.lower(): code for code in names()}
    for tag in map(str.lower, tags):
        if code := codes.get(tag) or codes.get(tag.partition("-")[0]):
            return code
    return ENGLISH.code


def at_hand(code: str) -> Language | None:
    """The language, if `find` need not read it first, which takes a few tenths of a second."""
    return _read.get(code)


def find(tag: str) -> Language:
    """English, if we do not speak it."""
    if (code := tag if tag in _read else best([tag])) not in _read:
        _read.setdefault(code, read(FOLDER / f"{code.replace('-', '_')}.po"))
    return _read[code]


def read(file: Path) -> Language:
    from babel import Locale
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled, locale = BytesIO(), Locale.parse(file.stem)
    write_mo(compiled, read_po(BytesIO(file.read_bytes()), locale))
    compiled.seek(0)

    def joint(style: str, place: str) -> str:
        pattern: str = locale.list_patterns[style][place]
        return pattern.format("", "")

    return Language(
        code=file.stem.replace("_", "-"),
        locale=file.stem,
        direction=locale.text_direction,
        catalog=GNUTranslations(compiled),
        joints={
            "comma": joint("standard", "middle"),
            "and": joint("standard", "end"),
            "or": joint("or", "end"),
        },
    )
