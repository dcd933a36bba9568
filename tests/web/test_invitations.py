"""Somebody's wrong codes shut out nobody who holds an invitation's link."""

import re
from itertools import count

import pytest

from facedown.web import rates
from tests.support.api import Inside, Table
from tests.support.pages import Browser

_addresses = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("invited"), rate_limits=True) as server:
        yield server


@pytest.fixture
def table(limited):
    """In a classroom where someone has just used up the wrong codes."""
    table = Table(limited, address=(school := next(_addresses)))
    table.invitation = re.search(r'class="link"[^>]*>([^<]+)', table.host.page().text)[1]
    table.newcomer = lambda: Browser(limited.url, school)
    for _ in range(rates.GUESSES.limit.amount):
        limited.site.rates.spend(rates.GUESSES, school)
    return table


def test_the_link_lets_a_newcomer_join_whether_followed_or_pasted(table):
    assert table.newcomer().go(table.invitation).submit("/seats", name="Bo").seat
    assert table.newcomer().go("/join", code=table.invitation).submit("/seats", name="Cy").seat
    asker = table.newcomer().go(table.invitation).submit("/ask", was="Bo")
    assert "Waiting for an answer" in asker.reload().text
    assert table.newcomer().sit_as(table.host).seat == table.host.seat


def test_the_televisions_link_gives_it_its_page_its_socket_and_its_polling(table):
    screen = re.search(r'href="([^"]*/screen[^"]*)"', table.host.page().text)[1]
    television = table.newcomer().go(screen)
    assert television.page.status_code == 200
    assert television.go(f"{table.link}/update", screen="", since=0).page.json()["version"] == 0
    cookie = {"Cookie": television.cookies}
    with table.socket(f"{table.link}/live?screen", table.server.url, cookie) as live:
        live.send({"since": 0})
        assert live.next()["version"] == 0


def test_a_right_code_looks_like_a_wrong_one_without_its_own_key(table):
    other = Table(table.server, address=next(_addresses))
    guesser = table.newcomer().go(table.invitation)
    for path in ("", "?k=", f"?{table.invitation.partition('?')[2]}", "/screen", "/ask", "/claim"):
        right, wrong = (guesser.go(f"/t/{code}{path}").page for code in (other.code, "AAA-AAA-AAA"))
        assert right.status_code == wrong.status_code == (200 if path == "/claim" else 429)
        assert len(right.text) == len(wrong.text)
