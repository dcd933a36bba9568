"""Text as Markdown that reads the same under CommonMark and under GitHub's flavour."""

import re
from collections.abc import Iterable, Sequence

from facedown.engine.frozen import replace
from facedown.web.render.typed import Span

_MARKUP = re.compile(
    r"[\\`*\[\]<>#|~$]|&(?! )"
    r"|(?<![^\W_])_|_(?![^\W_])"
    r"|:(?=//)|(?<=www)\.",  # or GitHub would make a link, with any backslashes in it
    re.IGNORECASE,
)
_OPENS_A_BLOCK = re.compile(r"\A(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")
_BREAK = re.compile(r"\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]")
_PLAIN_ADDRESS = re.compile(r"[^&<>\s]+")


def text(words: str) -> str:
    """On one line, with nothing in it taken for formatting."""
    return line([Span(text=" ".join(words.split()))])


def paragraphs(spans: Iterable[Span]) -> list[str]:
    """With the line breaks that were typed."""
    lines: list[list[Span]] = [[]]
    for span in spans:
        first, *rest = (replace(span, text=piece) for piece in _BREAK.split(span.text))
        lines[-1].append(first)
        lines += [[piece] for piece in rest]
    whole = "\n".join(map(line, lines)).strip("\n")
    return [paragraph.replace("\n", "\\\n") for paragraph in re.split(r"\n{2,}", whole)]


def line(spans: Sequence[Span]) -> str:
    spans = _tidied(spans)
    written = ""
    for place, span in enumerate(spans):
        inner = _link(span) if span.link else _escaped(span.text)
        if stars := "*" * (span.em + 2 * span.strong):
            after = spans[place + 1] if place + 1 < len(spans) else Span(text=" ")
            beside = written[-1:] or " ", "*" if after.em or after.strong else after.text[0]
            if _takes_stars(beside[0], inner[0]) and _takes_stars(beside[1], inner[-1]):
                inner = f"{stars}{inner}{stars}"
            else:
                inner = f"<strong>{inner}</strong>" if span.strong else inner
                inner = f"<em>{inner}</em>" if span.em else inner
        if inner[0] == "[" and written.endswith("!"):  # which would make a picture of the link
            written = f"{written[:-1]}\\!"
        written += inner
    return _OPENS_A_BLOCK.sub(r"\1\\\2", written.strip())


def _tidied(spans: Iterable[Span]) -> list[Span]:
    """With spaces outside of emphasis, and with like neighbours joined."""
    tidy: list[Span] = []
    for span in spans:
        before, core, after = span.text.partition(span.text.strip() or " ")
        middle = replace(span, text=core) if core.strip() else Span(text=core)
        for piece in (Span(text=before), middle, Span(text=after)):
            if tidy and not piece.link and replace(tidy[-1], text=piece.text) == piece:
                tidy[-1] = replace(piece, text=tidy[-1].text + piece.text)
            elif piece.text:
                tidy.append(piece)
    return tidy


def _takes_stars(outside: str, inside: str) -> bool:
    """Markdown sees none between a letter outside and punctuation inside, or beside others."""
    return outside == " " or (inside.isalnum() and outside not in "*~")


def _link(span: Span) -> str:
    if span.text == span.link and _PLAIN_ADDRESS.fullmatch(span.link):
        return f"<{span.link}>"
    return f"[{_escaped(span.text)}](<{span.link.replace('&', '&amp;')}>)"


def _escaped(words: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", words)
