"""What people type, with its *emphasis* and its addresses. Everything else stays as typed."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from facedown.engine.frozen import Frozen

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_inline import StateInline

MAX_MARKS = 100
"""Asterisks, and the parts of addresses. A text with more stays as typed, since each takes time."""

_MAIL = re.compile(r"\w@\w")
_DOT = re.compile(r"\.(?=\w)|://")
_MEANT_AS_LINK = re.compile(r"https?://|www\.", re.IGNORECASE)
_RUN = re.compile(r"\*+|_+")
# Not Chinese, Japanese or Korean, where emphasis has no spaces round it.
_LETTER = r"[^\W\u2e80-\ud7ff\uf900-\ufaff\uff66-\uff9f]"
_WITHIN_A_WORD = re.compile(rf"(?:(?<={_LETTER})|(?<=\)))\*+(?:{_LETTER}|\()")
_JOINT = "\x01"
"""To Markdown it is a letter, and it ends an address. Nobody sees one, so none is missed."""
_BY_FULL_WIDTH_PUNCTUATION = re.compile(
    r"(?=[「『（【])|(?<!\*)(?=[」』）】。、，！？])|(?<=[」』）】。、，！？])(?=\*)"
)


class Span(Frozen):
    text: str
    em: bool = False
    strong: bool = False
    link: str = ""


def spans(text: str, *, links: bool = True) -> list[Span]:
    stars, dots = text.count("*"), len(_DOT.findall(text)) if _has_address(text) else 0
    if not 0 < stars + dots <= MAX_MARKS:
        return [Span(text=text)]
    # With no spaces to go by, **「this」** would not be bold, and an address would run past "。".
    source = _BY_FULL_WIDTH_PUNCTUATION.sub(_JOINT, text)
    found, depth, address = [], {"em": 0, "strong": 0}, ""
    for token in parser(dots > 0).parseInline(source)[0].children or ():
        if token.tag in depth:
            depth[token.tag] += token.nesting
        elif token.tag == "a":
            address = str(token.attrGet("href") or "")
        elif words := token.content.replace(_JOINT, ""):
            # The library also finds "ftp://", and takes "the end.So" for a site in Somalia.
            meant = address.startswith("mailto:") or _MEANT_AS_LINK.match(words)
            em, strong, link = depth["em"] > 0, depth["strong"] > 0, address * bool(links and meant)
            found.append(Span(text=words, em=em, strong=strong, link=link))
    return found


def html(text: str, *, links: bool = True) -> Markup:
    """The `typed` filter."""
    return _formatted(text, links) if "*" in text or _has_address(text) else escape(text)


@lru_cache(maxsize=512)  # parsing a page's lines would take as long as all the rest of it
def _formatted(text: str, links: bool) -> Markup:
    return Markup("".join(map(_html, spans(text, links=links))))


def _html(span: Span) -> str:
    inner = str(escape(span.text))
    if span.link:
        # A table's address is its invitation, so the other site is not told where this was.
        away = 'target="_blank" rel="noreferrer nofollow ugc" dir="ltr"'
        inner = f'<a href="{escape(span.link)}" {away}>{inner}</a>'
    if span.strong:
        inner = f"<strong>{inner}</strong>"
    return f"<em>{inner}</em>" if span.em else inner


def _has_address(text: str) -> bool:
    return "://" in text or "www." in text.lower() or ("@" in text and bool(_MAIL.search(text)))


@cache
def parser(addresses: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt  # slow to import, and most lines do without it

    class AsTyped(MarkdownIt):
        def normalizeLinkText(self, link: str) -> str:  # noqa: N802 (the library's name)
            return link

    made = AsTyped("zero", {"linkify": addresses}).enable(["emphasis", "linkify"])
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
