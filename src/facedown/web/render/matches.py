"""Marking what a search found."""

import re
from collections.abc import Sequence
from html import unescape

from markupsafe import Markup, escape

from facedown.tables.story.matching import marked

_TEXT = re.compile(r"(?<=>)[^<>]+")
"""Between tags. It is enough for our own HTML, where every other bracket is escaped."""


def with_matches(html: Markup, terms: Sequence[str]) -> Markup:
    def mark(text: re.Match[str]) -> str:
        pieces = marked(unescape(text[0]), terms)
        return "".join([f"<mark>{escape(p)}</mark>" if match else escape(p) for p, match in pieces])

    return Markup(_TEXT.sub(mark, str(html)))
