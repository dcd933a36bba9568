"""Pages are outside the OpenAPI description, so their bad input is tried here."""

import pytest

from facedown.web.render.live_page import LivePage
from tests.support.api import Inside, Table, http

ODD = ["", " ", "-1", "9" * 30, "\0", "🦊", "a=b&c[]=d", "%", "{{ 1 }}", "x" * 5000]


@pytest.mark.parametrize("odd", ODD, ids=lambda odd: ascii(odd[:12]))
def test_no_odd_field_or_query_is_a_server_error(server, odd):
    table = Table(server)
    ann = table.host
    query = dict.fromkeys(("since", "before", "seat", "code", "decks"), odd)
    answers = [ann.page(path, params=query) for path in ("", "/update", "/story")]
    answers += [http().get(server.url + path, params=query) for path in ("/join", "/rules/stack")]
    answers += [
        ann.post(move=odd, id=odd),
        ann.post(move="type=remove_line", entry=odd),
        ann.post(move="type=initiative", **{"sides[]": [odd, "b"], "[]": odd}),
        ann.post("/link", seat=odd),
        ann.post("/claim", token=odd),
        table.spectator.post("/seats", name="Bo", role=odd),
        http().post(server.url, data={"game": "stack", "name": odd, "stack.decks": odd}),
    ]
    assert [answer.request.url.path for answer in answers if answer.is_server_error] == []


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "["},
        {"Host": "a:b:c"},
        {"Host": "a:99999999"},
        {"Host": "x" * 5000},
        {"Cookie": 'facedown-=1; facedown-a"b=2; facedown-ACD-EFG-HJK=..; =; facedown-path=3'},
        {"Content-Type": "multipart/form-data; boundary=x"},
    ],
    ids=lambda headers: repr(headers)[:30],
)
def test_no_odd_header_is_a_server_error(server, headers):
    ann = Table(server).host
    assert not ann.page(headers=headers).is_server_error
    for method in ("GET", "POST"):
        answer = http().request(method, server.url, headers=headers, content=b"--x\r\n\xff")
        assert not answer.is_server_error


def test_a_page_that_cannot_be_drawn_keeps_the_move_from_nobody_else(tmp_path, monkeypatch, caplog):
    with Inside(tmp_path) as server:
        ann = Table(server).host
        with ann.live_page() as page, ann.live() as live:
            page.next(), live.next()
            monkeypatch.delattr(LivePage, "update")
            assert ann.say("Still here.") == live.next()["version"]
            assert page.closing() == 1011
    assert "could not be drawn" in caplog.text
