import pytest

from facedown.web.render.templating import STATIC
from tests.support.api import http


def test_sheets_named_together_come_in_one_answer_in_that_order_and_once_each(server):
    answer = http().get(f"{server.url}/static/cards,base,cards.css")
    assert answer.headers["content-type"] == "text/css; charset=utf-8"
    assert (
        answer.content == (STATIC / "cards.css").read_bytes() + (STATIC / "base.css").read_bytes()
    )


def test_they_are_not_sent_again_to_a_browser_that_has_them(server):
    first = http().get(f"{server.url}/static/base,cards.css")
    assert first.headers["cache-control"] == "no-cache"
    held = {"if-none-match": first.headers["etag"]}
    assert http().get(f"{server.url}/static/base,cards.css", headers=held).status_code == 304
    assert http().get(f"{server.url}/static/base,table.css", headers=held).status_code == 200


@pytest.mark.parametrize(
    "name", ["base,nothing.css", "base,.css", "page,table.js", "base,page.css"]
)
def test_only_sheets_are_joined(server, name):
    assert http().get(f"{server.url}/static/{name}").status_code == 404
