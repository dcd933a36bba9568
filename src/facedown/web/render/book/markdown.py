"""A book as Markdown."""

from collections.abc import Iterator
from datetime import tzinfo

from markupsafe import escape

from facedown.engine.words import Words, _
from facedown.tables.story.book import Book, Member, Part
from facedown.tables.story.entries import Entry
from facedown.tables.story.passages import Passage
from facedown.web.render.book import inline
from facedown.web.render.book.captions import Captions
from facedown.web.render.book.pictures import gap
from facedown.web.render.typed import Span, spans


def markdown(book: Book, *, arithmetic: bool = True) -> str:
    """For a book that has no pictures."""
    return "".join(pieces(book, arithmetic=arithmetic))


def pieces(book: Book, zone: tzinfo | None = None, *, arithmetic: bool = True) -> Iterator[str]:
    """The referee's `arithmetic` is folded away, or else left out."""
    for number, block in enumerate(_Writer(book, zone, arithmetic).blocks()):
        yield block and (f"\n{block}\n" if number else f"{block}\n")


class _Writer:
    def __init__(self, book: Book, zone: tzinfo | None, arithmetic: bool) -> None:
        self._parts = book.parts
        self._captions = Captions(book, zone)
        self._arithmetic = arithmetic
        self._sources: list[str] = []

    def blocks(self) -> Iterator[str]:
        if self._parts[1:]:
            yield f"# {self._text(_('Contents'))}"
            yield "\n".join(
                f"{number}. [{self._text(part.title)}](#chapter-{number})"
                for number, part in enumerate(self._parts, 1)
            )
        for number, part in enumerate(self._parts, 1):
            yield from self._opening(part, number)
            for day, passage in self._captions.dated(part):
                yield self._slanted(day)
                yield from self._passage(passage)
            yield from self._closing(part)
        # At the end, so that the story can still be read as plain text.
        for number, source in enumerate(self._sources, 1):
            yield f"[picture-{number}]: {source}"

    def _opening(self, part: Part, number: int) -> Iterator[str]:
        if self._parts[1:]:
            anchor, chapter = f'<a id="chapter-{number}"></a>', _("Chapter {number}", number=number)
            yield anchor if part.untitled else f"{anchor} {self._slanted(chapter)}"
        yield f"# {self._text(part.title)}"
        yield self._slanted(self._captions.occasion(part))
        if part.cast:
            yield f"## {self._text(_('Cast'))}"
            yield "\n".join(map(self._member, part.cast))
            yield f"## {self._text(_('The story'))}"

    def _member(self, member: Member) -> str:
        item = f"- {self._named(*self._captions.member(member))}"
        if member.picture:
            item += f"\\\n  {self._picture(member.picture, member.description, small=True)}"
        return item

    def _passage(self, passage: Passage) -> Iterator[str]:
        if passage.line:
            yield from self._line(passage.line)
        if passage.news:
            yield "> " + "\\\n> ".join(self._text(told.words) for told in passage.news)
        if passage.arithmetic and self._arithmetic:
            summary = escape(self._captions.plain(passage.verdict or _("The referee")))
            yield f"<details><summary>{summary}</summary>"
            yield "> " + "\\\n> ".join(self._text(told.words) for told in passage.arithmetic)
            yield "</details>"

    def _line(self, line: Entry) -> Iterator[str]:
        writer = _("{who}:", who=self._captions.writer(line))
        label = [Span(text=self._captions.plain(writer), strong=True), Span(text=" ")]
        blocks = inline.paragraphs([*label, *spans(line.text.strip(), links=not line.model)])
        if line.picture:
            blocks.append(self._picture(line.picture, line.description))
        if line.to:
            blocks.insert(0, self._slanted(self._captions.whisper(line)))
            yield "> " + "\n\n".join(blocks).replace("\n", "\n> ")
        else:
            yield from blocks

    def _closing(self, part: Part) -> Iterator[str]:
        if part.board:
            yield f"## {self._text(_('The board'))}"
        for pin, facts in self._captions.pins(part):
            blocks = [self._named(pin.name, facts)]
            if pin.note:
                blocks += inline.paragraphs(spans(pin.note))
            if pin.picture:
                blocks.append(self._picture(pin.picture, pin.description, small=True))
            yield "- " + "\n\n".join(blocks).replace("\n", "\n  ")
        if part.credits:
            yield f"## {self._text(_('Credits'))}"
        for credit in part.credits:
            yield f"### {self._text(credit.heading)}"
            yield "\n".join(f"- {self._text(line)}" for line in credit.lines)

    def _picture(self, picture: str, description: str, *, small: bool = False) -> str:
        self._sources.append(gap(picture, small=small))
        return f"![{self._text(description or _('A picture'))}][picture-{len(self._sources)}]"

    def _named(self, name: Words, beside: Words) -> str:
        plain = self._captions.plain
        return inline.line([Span(text=plain(name), strong=True), Span(text=f" · {plain(beside)}")])

    def _slanted(self, words: Words) -> str:
        return inline.line([Span(text=self._captions.plain(words), em=True)])

    def _text(self, words: Words) -> str:
        return inline.text(self._captions.plain(words))
