"""Whatever is typed reads in a book's Markdown just as it did on the page."""

import random
import re
from urllib.parse import unquote

import pytest

from facedown.web.render import typed
from facedown.web.render.book import inline
from tests.support.api import ODD_NAMES
from tests.support.markdown import READERS, Read

BITS = (
    *"*** \n\n\\`_[]()<>#|~$&!:-+=.,\"'@/;a1é語。「」\t\u00a0😀",
    *("**", "***", "\r\n", "\n\n", "    ", "word", "a_b", "1. ", "2) ", "- ", "> ", "[ ] ", "[^1]"),
    *(
        "---",
        "===",
        "```",
        "~~",
        ":-:",
        "a | b\n:-: | -",
        "&amp;",
        "&#35;",
        "<b>",
        "<!--",
        "[a]: b",
    ),
    *(
        "https://a.example/x_y_(z)",
        "http://a.example/?a=1&copy;b=~2",
        "www.example.com/a_b",
        "!www.example.com",
        "www.",
    ),
    *("bo@example.com", "ftp://a.example/_a", "http://", "http://é.example/é", "*a*", "**b**"),
)


def lines(text):
    return [line for line in map(" ".join, map(str.split, text.splitlines())) if line]


def styles(read):
    # GitHub finds mail addresses of its own, whatever is escaped.
    return [
        (letter, em, strong, "" if re.match("mailto:|xmpp:", link) else unquote(link))
        for letter, em, strong, link in read.letters
    ]


@pytest.mark.parametrize("texts", [300, pytest.param(10_000, marks=pytest.mark.slow)])
def test_both_flavours_read_the_same_words_lines_emphasis_and_links_as_the_page(texts):
    chance = random.Random(1)
    for _ in range(texts):
        text = "".join(chance.choices(BITS, k=chance.randint(1, 14)))
        page = Read(typed.html(text))
        markdown = "\n\n".join(inline.paragraphs(typed.spans(text)))
        for reader in READERS:
            read = Read(reader(markdown))
            assert read.tags <= {"p", "br", "em", "strong", "a"}, (text, markdown)
            assert lines(read.text) == lines(page.text), (text, markdown)
            assert styles(read) == styles(page), (text, markdown)


@pytest.mark.parametrize(
    "text",
    [
        *ODD_NAMES,
        *("# Heading", "> quote", "- item", "+ item", "* item", "1. item", "2) item", "---", "==="),
        *("***", "```", "~~~", "    code", "\tcode", "`code`", "_b_ ~~d~~", "a | b", ":-: | -"),
        *("![x](y)", "[a]: b", "<!-- x -->", "<div>", "&amp; &#35;", "$x$", "a\\"),
    ],
)
def test_an_odd_line_stays_text_with_its_line_breaks(text):
    post = f"{text}\n{text}\n\n{text}"
    for reader in READERS:
        read = Read(reader("\n\n".join(inline.paragraphs(typed.spans(post)))))
        assert (read.tags, lines(read.text)) == ({"p", "br"}, lines(post))


def test_ordinary_writing_gains_no_backslash():
    text = "See https://a.example/old_mill#map, *now*: snake_case & **more**. Go!"
    assert inline.paragraphs(typed.spans(text)) == [re.sub(r"(https\S+),", r"<\1>,", text)]
