"""Links and emphasis in what people type."""

import html
import random
import re

import pytest
from markupsafe import escape

from facedown.web.render import typed
from tests.support.api import Table


def shown(text):
    return re.sub(r' target="[^>]*', "", str(typed.html(text)))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*a* **b** ***c***", "<em>a</em> <strong>b</strong> <em><strong>c</strong></em>"),
        (" *two\n  lines* ", " <em>two\n  lines</em> "),
        ("これは*大事*です", "これは<em>大事</em>です"),
        ("彼は**「待て」**と言った。", "彼は<strong>「待て」</strong>と言った。"),
        (
            "(https://a.example/é_*x*_b).",
            '(<a href="https://a.example/%C3%A9_*x*_b">https://a.example/é_*x*_b</a>).',
        ),
        (
            "*http://a.example/%41*",
            '<em><a href="http://a.example/%41">http://a.example/%41</a></em>',
        ),
        ("www.example.com, ok", '<a href="http://www.example.com">www.example.com</a>, ok'),
        ("bo@example.com", '<a href="mailto:bo@example.com">bo@example.com</a>'),
        (
            "地図はhttps://example.com/a。見て",
            '地図は<a href="https://example.com/a">https://example.com/a</a>。見て',
        ),
    ],
)
def test_emphasis_shows_and_addresses_can_be_tapped(text, expected):
    assert shown(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        *("[a](b) ![c](d)", "<b>x</b> &amp;", "`a` ~~b~~", "# a\n> b\n* c\n* d", "***"),
        *("2*3*4", "2 * 3 * 4", "(1+2)*(3)*(4)", "f**k and s**t", "snake_case __init__"),
        *("¯\\_(ツ)_/¯", "C:\\*.txt D:\\*.doc", "\\*a\\* \\\\ a\\", "the end.So story.md @Bo"),
        *("javascript:alert(1)", "data:text/html,a", "file:///a", "ftp://example.com", "//a.com"),
    ],
)
def test_everything_else_stays_as_typed(text):
    assert typed.html(text) == escape(text)
    assert typed.html(f"*a* {text}") == f"<em>a</em> {escape(text)}"


def test_only_asterisks_are_ever_lost_and_no_tag_is_ever_typed():
    chance = random.Random(1)
    bits = [*"** \n\\_<>&\"'[]()@.a語。", "**", "http://a.example/", "www.a.com", "%20", "<i>"]
    for _ in range(500):
        text = "".join(chance.choices(bits, k=12))
        bare = re.sub(r'</?(em|strong|a)>|<a href="(http|mailto):[^"<>]*">', "", shown(text))
        assert "<" not in bare
        assert html.unescape(bare).replace("*", "") == text.replace("*", "")


def test_a_text_with_too_many_marks_stays_as_typed():
    assert "<em>" in typed.html("*a* " * (typed.MAX_MARKS // 2))
    assert "<em>" not in typed.html("*a* " * typed.MAX_MARKS)


def test_a_link_tells_its_site_nothing_and_the_api_gives_the_text_as_typed(server):
    table, text = Table(server), "**See** https://a.example/map"
    table.host.say(text)
    link = '<a href="https://a.example/map" target="_blank" rel="noreferrer'
    assert f"<strong>See</strong> {link}" in table.host.page().text
    assert table.lines() == [text]
    assert typed.html(text, links=False) == "<strong>See</strong> https://a.example/map"
