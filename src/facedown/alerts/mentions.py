"""Whom a line names with @."""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping

from facedown.engine.base import Seat

_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR")
"""Scripts in which the next word may follow a name with no space between."""


def mentioned(text: str, names: Mapping[Seat, str]) -> set[Seat]:
    """In any letter case. The longest name wins, and a first name will do if only one has it."""
    text = _folded(text)
    if "@" not in text:
        return set()
    whole = {_folded(name).lstrip("@ "): seat for seat, name in names.items()}
    firsts = [(name.partition(" ")[0], seat) for name, seat in whole.items()]
    bearers = Counter(first for first, _ in firsts)
    short = {first: seat for first, seat in firsts if bearers[first] == 1}
    called = short | {name.replace(" ", ""): seat for name, seat in whole.items()} | whole
    longest_first = sorted(filter(None, called), key=len, reverse=True)
    found = set()
    for sign in re.finditer("@", text):
        if _in_a_word(text, sign.start() - 1):  # as in an e-mail address
            continue
        for name in longest_first:
            end = sign.end() + len(name)
            if text.startswith(name, sign.end()) and not (
                _in_a_word(text, end - 1) and _in_a_word(text, end)
            ):
                found.add(called[name])
                break
    return found


def _folded(text: str) -> str:
    """Phones curl an apostrophe as it is typed."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").split())


def _in_a_word(text: str, place: int) -> bool:
    if not 0 <= place < len(text) or unicodedata.category(text[place])[0] not in "LMN":
        return False
    return not unicodedata.name(text[place], "").startswith(_UNSPACED)
