"""A book as one web page, which needs no other file."""

from collections.abc import Iterator
from datetime import tzinfo

from jinja2 import Environment
from markupsafe import Markup

from facedown.tables.story.book import Book
from facedown.web.render.book.captions import Captions
from facedown.web.render.book.pictures import gap
from facedown.web.render.templating import STATIC


def pieces(book: Book, templates: Environment, zone: tzinfo | None = None) -> Iterator[str]:
    style = Markup((STATIC / "book.css").read_text(encoding="utf-8"))
    page = templates.get_template("book.html")
    return page.generate(book=book, style=style, captions=Captions(book, zone), gap=gap)
