"""The story as a file to keep."""

import random
import re

import pytest
from markdown_it import MarkdownIt

from facedown.games import GAMES
from tests.support.api import ODD_NAMES, Table

ODD_TEXTS = (
    *ODD_NAMES,
    *("# Heading", "> quote", "- item", "+ item", "* item", "1. item", "2) item", "---", "==="),
    *(
        "***",
        "```",
        "~~~",
        "    code",
        "\tcode",
        "`code`",
        "*a* _b_ **c** ~~d~~",
        "a | b",
        ":-: | -",
    ),
    *(
        "![x](y)",
        "[a]: b",
        "<http://a.example>",
        "<!-- x -->",
        "<div>",
        "&amp; &#35;",
        "$x$",
        "a\\",
    ),
)
PLAIN = {"text", "hardbreak"}


def blocks(markdown):
    """Each block's kind, the kinds of markup in it, and what it reads as."""
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(markdown)
    kinds = {re.sub("_open|_close", "", token.type) for token in tokens}
    assert kinds <= {"heading", "paragraph", "blockquote", "bullet_list", "list_item", "inline"}
    for token in tokens:
        if token.type == "inline":
            reads = "".join("\n" if t.type == "hardbreak" else t.content for t in token.children)
            yield [t.type for t in token.children if t.type not in PLAIN], reads


def test_in_markdown_every_odd_line_stays_text_with_its_line_breaks(server):
    table = Table(server)
    posts = [f"{text}\n{text}\n\n{text}" for text in ODD_TEXTS]
    for post in posts:
        table.host.say(post)
    said = list(blocks(table.host.page("/story.md").text))[-len(posts) :]
    for post, (markup, reads) in zip(posts, said, strict=True):
        assert markup == ["strong_open", "strong_close"]
        lines = [line.strip() for line in reads.removeprefix("Ann: ").split("\n")]
        assert lines == [line.strip() for line in post.split("\n")]


@pytest.mark.parametrize("game", GAMES)
def test_in_markdown_every_odd_name_stays_text_from_the_first_line_to_the_credits(server, game):
    names = (*ODD_NAMES, "# 1", "1. one", "**", "- a\\")
    table, chance = Table(server, game, *names, host="`"), random.Random(1)
    for person in table.people:
        person.say("Hello.")
        for offer in person.game_offers():
            if offer["due"]:
                person.send(**offer["move"])
    for _ in range(4):
        table.play(chance, table.people[:3])
    table.host.move("end")
    found = list(blocks(table.host.page("/story.md").text))
    assert [reads for markup, reads in found if reads.endswith(": Hello.")] == [
        f"{person.name}: Hello." for person in table.people
    ]
    assert {kind for markup, _ in found[2:] for kind in markup} == {"strong_open", "strong_close"}
    everything = "\n".join(reads for _, reads in found)
    opening, *played = table.told()
    assert opening not in everything
    assert all(told in everything for told in played)


def test_a_title_stays_text(server):
    table = Table(server)
    table.host.move("set_premise", title="<i>*Gold*</i> #")
    assert next(blocks(table.host.page("/story.md").text)) == ([], "<i>*Gold*</i> #")
    assert "<i>*Gold*" not in table.host.page("/story.html").text


def test_the_html_story_is_a_download_that_needs_no_other_file(server):
    answer = Table(server, "stack", "Bo").spectator.page("/story.html")
    assert answer.headers["content-disposition"].startswith("attachment")
    assert "<style>" in answer.text
    assert not re.findall(r'<script|<link|src=|url\(|@import|href="[^#]', answer.text)
