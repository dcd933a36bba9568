"""A table's story as a file to keep. It is made from what everyone was told, so holds no hand.

Its days are those of a `zone`. With none they are this machine's, which Windows knows too.
"""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from functools import partial

from jinja2 import Environment
from markupsafe import Markup

from facedown.engine.words import Who, Words, _, plainly
from facedown.tables.story.book import Book, Part
from facedown.tables.story.entries import Entry
from facedown.web.render.templating import STATIC, environment

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$]")
_OPENS_A_BLOCK = re.compile(r"^(\s*\d*)((?<=\d)[.)]|(?<!\d)[-+=])")


def html(book: Book, zone: tzinfo | None = None) -> str:
    """One page that needs no other file."""
    return "".join(html_pieces(book, zone, environment(language=book.language)))


def html_pieces(book: Book, zone: tzinfo | None, templates: Environment) -> Iterator[str]:
    style = Markup((STATIC / "book.css").read_text(encoding="utf-8"))
    return templates.get_template("book.html").generate(
        book=book,
        style=style,
        title=partial(_title, book),
        day=partial(_day, zone=zone),
        dated=partial(_dated, zone=zone),
    )


def markdown(book: Book, zone: tzinfo | None = None) -> str:
    return "".join(markdown_pieces(book, zone))


def markdown_pieces(book: Book, zone: tzinfo | None) -> Iterator[str]:
    blocks = (block for part in book.parts for block in _part(book, part, zone))
    for number, block in enumerate(blocks):
        yield f"\n{block}\n" if number else f"{block}\n"


def _title(book: Book, part: Part) -> str:
    title = part.view.heading or _("A game of {game}", game=part.game.title)
    return plainly(title, None, book.language)


def _day(at: int, zone: tzinfo | None) -> str:
    moment = datetime.fromtimestamp(at, zone)
    return f"{moment.day} {moment:%B %Y}"


def _dated(part: Part, zone: tzinfo | None) -> Iterator[tuple[str | None, Entry]]:
    """Each entry, with its day if it is the first of a new one."""
    before = _day(part.began, zone)
    for entry in part.entries:
        day = _day(entry.at, zone)
        yield (day if day != before else None), entry
        before = day


def _part(book: Book, part: Part, zone: tzinfo | None) -> Iterator[str]:
    yield f"# {_as_text(_title(book, part))}"
    yield f"*{part.game.title}, {_day(part.began, zone)}*"
    for new_day, entry in _dated(part, zone):
        if new_day:
            yield f"*{new_day}*"
        yield from _entry(book, entry)
    if part.credits:
        yield f"## {_words(book, _('Credits'))}"
    for credit in part.credits:
        yield f"### {_words(book, credit.heading)}"
        yield "\n".join(f"- {_words(book, line)}" for line in credit.lines)


def _entry(book: Book, entry: Entry) -> Iterator[str]:
    if entry.text and entry.seat is not None:
        who = Who(entry.seat)
        bot = _("{who} (model)", who=who) if entry.model else _("{who} (bot)", who=who)
        writer = _words(book, bot if entry.stand_in else who)
        first, *rest = entry.text.strip().splitlines()
        lines = [_MARKUP.sub(r"\\\g<0>", first), *map(_as_text, rest)]
        yield f"**{writer}:** " + "\\\n".join(lines)
    if entry.told:
        yield "> " + " ".join(_words(book, told.words) for told in entry.told)


def _words(book: Book, words: Words) -> str:
    return _as_text(plainly(words, book.names, book.language))


def _as_text(line: str) -> str:
    """Escape whatever Markdown would take for formatting."""
    return _OPENS_A_BLOCK.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
