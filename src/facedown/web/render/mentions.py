"""A pin's name in a line of the story, as a link to its note."""

import re
from html import unescape

from markupsafe import Markup, escape

from facedown.tables.log.sight import Sight

Mentions = tuple[tuple[str, str], ...]
"""Names in lower case, each with its link."""

_MOST = 8
"""Links in one line, which is still to be read."""
_MARKUP = re.compile(r"(<a\b.*?</a>|<[^>]*>)", re.DOTALL)
_LETTER = r"[^\W\u0e00-\u0eff\u2e80-\ud7af]"
"""Of the scripts in which a name ends at a space. In Thai, Chinese and others, words run on."""


def mentions(text: str, board: Sight, url: str, query: str) -> Mentions:
    """The names that this text may hold, the longest first."""
    if not board.names:
        return ()
    lower = text.lower()
    found = {name: f"{url}/board/{id}{query}" for name, id in board.names if name in lower}
    return tuple(sorted(found.items(), key=lambda mention: -len(mention[0])))


def linked(text: str, found: Mentions) -> Markup:
    """Each name is linked once, as a whole word, and never inside another link."""
    if not found:
        return escape(text)
    links, done = dict(found), set[str]()
    names = re.compile(f"({'|'.join(map(_whole, links))})", re.IGNORECASE)

    def link(name: str) -> str:
        if (lower := name.lower()) in done or lower not in links or len(done) >= _MOST:
            return escape(name)
        done.add(lower)
        return Markup('<a class="mention" href="{}" data-board>{}</a>').format(links[lower], name)

    def within(words: str) -> str:
        pieces = enumerate(names.split(unescape(words)))
        return "".join(link(piece) if place % 2 else escape(piece) for place, piece in pieces)

    parts = enumerate(_MARKUP.split(str(escape(text))))
    return Markup("".join(part if place % 2 else within(part) for place, part in parts))


def _whole(name: str) -> str:
    before = f"(?<!{_LETTER})" if re.match(_LETTER, name[0]) else ""
    after = f"(?!{_LETTER})" if re.match(_LETTER, name[-1]) else ""
    return before + re.escape(name) + after
