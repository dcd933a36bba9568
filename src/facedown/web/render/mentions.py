"""A pin's name in a line of the story, as a link to its note."""

import re
from html import unescape

from markupsafe import Markup, escape

from facedown.tables.log.chapters.board_view import BoardView, lowered

Mentions = tuple[tuple[str, str], ...]
"""Names in lower case, each with its link."""

_MOST = 8
"""Links in one line, which is still to be read."""
_MARKUP = re.compile(r"(<a\b.*?</a>|<[^>]*>)", re.DOTALL)
_LINK = Markup('<a class="mention" href="{}" data-board>{}</a>')
_TWO_LETTERS = re.compile(r"[^\W\u0e00-\u0eff\u2e80-\ud7af]{2}")
"""Of the scripts in which a name ends at a space. In Thai, Chinese and others, words run on."""


def mentions(text: str, board: BoardView, url: str, query: str) -> Mentions:
    """The names that this text may hold, the longest first."""
    if not (text and board.names):
        return ()
    lower = lowered(text)
    found = {name: f"{url}/board/{id}{query}" for name, id in board.names if name in lower}
    return tuple(sorted(found.items(), key=lambda mention: -len(mention[0])))


def linked(text: str, found: Mentions) -> Markup:
    """Each name is linked once, as a whole word, and never inside another link."""
    if not found:
        return escape(text)
    parts, left = _MARKUP.split(str(escape(text))), _MOST  # words and markup, by turns
    for name, link in found:
        for place in range(0, len(parts), 2) if left else ():
            words = unescape(parts[place])
            if (start := _find(name, lowered(words))) is not None:
                end = start + len(name)
                anchor = _LINK.format(link, words[start:end])
                parts[place : place + 1] = escape(words[:start]), anchor, escape(words[end:])
                left -= 1
                break
    return Markup("".join(parts))


def _find(name: str, words: str) -> int | None:
    start = words.find(name)
    while start >= 0:
        if not (_is_mid_word(words, start) or _is_mid_word(words, start + len(name))):
            return start
        start = words.find(name, start + 1)
    return None


def _is_mid_word(words: str, place: int) -> bool:
    return place > 0 and _TWO_LETTERS.match(words, place - 1) is not None
