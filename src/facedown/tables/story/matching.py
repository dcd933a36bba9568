"""Whether a text holds the words that someone looks for, however either of them was typed."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

MAX_QUERY = 200

_TERM = re.compile(r'"([^"]+)"|([^\s"]+)')
# Accents, the optional vowels of Hebrew and Arabic, and what cannot be seen. Other marks stay:
# Japanese voicing and the vowel signs of Hindi or Thai make different words.
_IGNORED = re.compile(
    "[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u0640\u064b-\u0652"
    "\u00ad\u200b-\u200f\u2060\ufe00-\ufe0f]"
)
_ALIKE = {
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("“”„«»", '"'),
    **dict.fromkeys("‐–—", "-"),
    **{"æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"},
    **{chr(katakana): chr(katakana - 0x60) for katakana in range(ord("ァ"), ord("ヶ") + 1)},
}
_ANY_ALIKE = re.compile(f"[{''.join(_ALIKE)}]")
_LETTER = re.compile(".[\u0300-\u036f\u3099\u309a\uff9e\uff9f\u1160-\u11ff]*", re.DOTALL)
"""With whatever combines with it."""


def folded(text: str) -> str:
    """Without case, accents or width, and with katakana as hiragana."""
    if text.isascii():
        return text.lower()
    bare = _IGNORED.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", _ANY_ALIKE.sub(lambda found: _ALIKE[found[0]], bare))


def terms_of(query: str) -> tuple[str, ...]:
    """Its words and its "quoted phrases", the longest first, since that is likeliest to miss."""
    terms = (" ".join((phrase or word).split()) for phrase, word in _TERM.findall(folded(query)))
    return tuple(sorted(dict.fromkeys(filter(None, terms)), key=len, reverse=True))


def marked(text: str, terms: Sequence[str]) -> Iterator[tuple[str, bool]]:
    """The text in pieces, each with whether it is a match."""
    whole = folded(text)
    if not (terms := [term for term in terms if term in whole]):
        yield text, False
        return
    starts = _starts(text)
    done = 0
    for match in re.finditer(f"(?:{'|'.join(map(re.escape, terms))})+", whole):
        start, end = (starts[min(place, len(starts) - 1)] for place in match.span())
        if end == start:  # within one letter, as "s" is in "ß"
            end = next((later for later in starts[match.end() :] if later > start), len(text))
        if (start := max(start, done)) < end:
            yield text[done:start], False
            yield text[start:end], True
            done = end
    yield text[done:], False


def _starts(text: str) -> Sequence[int]:
    """For each place in the folded text, and for its end, the place in the text itself."""
    if text.isascii():
        return range(len(text) + 1)
    letters = _LETTER.finditer(text)
    return [*(letter.start() for letter in letters for _ in folded(letter[0])), len(text)]
