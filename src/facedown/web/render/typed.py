"""What people type, with its *emphasis* and its addresses. Everything else stays as typed."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from facedown.engine.frozen import Frozen
from facedown.tables.story.matching import marked

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

MAX_MARKS = 100
"""Asterisks and addresses in one text. With more it stays as typed, since each takes time."""

_ADDRESS = re.compile(r"://|www\.|@(?<=\w@)\w", re.IGNORECASE)
_MEANT_AS_LINK = re.compile(r"https?://|www\.", re.IGNORECASE)
_RUN = re.compile(r"\*+|_+")
# Not Chinese, Japanese or Korean, where emphasis has no spaces round it.
_LETTER = r"[^\W\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f]"
_WITHIN_A_WORD = re.compile(rf"(?:(?<={_LETTER})|(?<=\)))\*+(?:{_LETTER}|\()")


class Span(Frozen):
    text: str
    em: bool = False
    strong: bool = False
    link: str = ""


def spans(text: str, *, links: bool = True) -> list[Span]:
    if not 0 < _marks(text) <= MAX_MARKS:
        return [Span(text=text)]
    found, depth, address = [], {"em": 0, "strong": 0}, ""
    for token in parser().parseInline(text)[0].children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "a":
            address = str(token.attrGet("href") or "")
        elif token.content:
            # The library also finds "ftp://", and takes "the end.So" for a site in Somalia.
            meant = address.startswith("mailto:") or _MEANT_AS_LINK.match(token.content)
            em, strong, link = depth["em"] > 0, depth["strong"] > 0, address * bool(links and meant)
            found.append(Span(text=token.content, em=em, strong=strong, link=link))
    return found


def html(text: str, *, links: bool = True, terms: Sequence[str] = ()) -> Markup:
    """The `typed` filter. Wherever the text holds one of a search's `terms`, that is marked."""
    if not (terms or _marks(text)):
        return escape(text)
    return Markup("".join([_html(span, terms) for span in spans(text, links=links)]))


def with_matches(text: str, terms: Sequence[str]) -> str:
    pieces = marked(text, terms) if terms else [(text, False)]
    return "".join([f"<mark>{escape(p)}</mark>" if match else escape(p) for p, match in pieces])


def _html(span: Span, terms: Sequence[str]) -> str:
    inner = with_matches(span.text, terms)
    if span.link:
        # A table's address is its invitation, so the other site is not told where this was.
        away = 'target="_blank" rel="noreferrer nofollow ugc" dir="ltr"'
        inner = f'<a href="{escape(span.link)}" {away}>{inner}</a>'
    if span.strong:
        inner = f"<strong>{inner}</strong>"
    return f"<em>{inner}</em>" if span.em else inner


def _marks(text: str) -> int:
    may_link = "://" in text or "@" in text or "www." in text.lower()
    return text.count("*") + (len(_ADDRESS.findall(text)) if may_link else 0)


@cache
def parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most lines do without it

    class AsTyped(MarkdownIt):
        def normalizeLinkText(self, link: str) -> str:  # noqa: N802 (the library's name)
            return link

    made = AsTyped("zero", {"linkify": True}).enable(["emphasis", "linkify"])
    made.inline.ruler.before("emphasis", "literal", _literal)
    made.parseInline("https://a.example www.a.example a@a.example")  # compiles its patterns
    return made


def _literal(state: "StateInline", silent: bool) -> bool:
    """What Markdown would take for emphasis, and people do not: 2*3*4, f**k, \\*, __init__."""
    text, place = state.src, state.pos
    if not (run := _RUN.match(text, place)):
        return False
    if run[0][0] == "*" and not (
        text.endswith("\\", 0, place) or _WITHIN_A_WORD.match(text, place)
    ):
        return False
    if not silent:
        state.pending += run[0]
    state.pos = run.end()
    return True
