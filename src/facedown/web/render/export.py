"""A table's story as a file to keep. It is made from what everyone was told, so holds no hand."""

import re
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from functools import cache

from jinja2 import Template
from markupsafe import Markup

from facedown.engine.base import Seat
from facedown.engine.words import Words, plainly
from facedown.tables.story.entries import Book, Entry, Part
from facedown.web.render.templating import STATIC, environment

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_OPENS_A_BLOCK = re.compile(r"^(\s*\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def html(book: Book) -> str:
    """One page that needs no other file."""
    style = Markup((STATIC / "book.css").read_text(encoding="utf-8"))
    return _page().render(book=book, style=style, title=_title, day=_day)


def markdown(book: Book) -> str:
    blocks = [block for part in book.parts for block in _part(part, book.names)]
    return "\n\n".join(blocks) + "\n"


@cache
def _page() -> Template:
    return environment().get_template("book.html")


def _title(part: Part) -> str:
    return part.view.title or f"A game of {part.game.title}"


def _day(part: Part) -> str:
    began = datetime.fromtimestamp(part.began, UTC)
    return f"{began.day} {began:%B %Y}"


def _part(part: Part, names: Mapping[Seat, str]) -> Iterator[str]:
    yield f"# {_as_text(_title(part))}"
    yield f"*{part.game.title}, {_day(part)}*"
    for entry in part.entries:
        yield from _entry(entry, names)
    if part.credits:
        yield "## Credits"
    for credit in part.credits:
        yield f"### {_words(credit.heading, names)}"
        yield "\n".join(f"- {_words(line, names)}" for line in credit.lines)


def _entry(entry: Entry, names: Mapping[Seat, str]) -> Iterator[str]:
    if entry.text and entry.seat is not None:
        writer = _as_text(names[entry.seat]) + (" (bot)" if entry.stand_in else "")
        first, *rest = entry.text.strip().splitlines()
        lines = [_MARKUP.sub(r"\\\g<0>", first), *map(_as_text, rest)]
        yield f"**{writer}:** " + "\\\n".join(lines)
    if entry.told:
        yield "> " + " ".join(_words(told.words, names) for told in entry.told)


def _words(words: Words, names: Mapping[Seat, str]) -> str:
    return _as_text(plainly(words, names))


def _as_text(line: str) -> str:
    """Escape whatever Markdown would take for formatting."""
    return _OPENS_A_BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
