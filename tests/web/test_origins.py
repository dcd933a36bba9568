"""Cookies, origins and what a browser is told it may do."""

from http.cookies import SimpleCookie

import pytest
from websockets.exceptions import InvalidStatus

from tests.support.api import Table, accepted, http, refusal

LINE = {"type": "say", "text": "Hello."}
ELSEWHERE = ["https://elsewhere.example", "http://127.0.0.1:1", "null"]


def test_a_token_needs_no_origin_and_a_cookie_needs_ours(server):
    table = Table(server)

    def post(headers):
        return http().post(f"{table.url}/moves", json=LINE, headers=headers)

    cookie = table.host.cookie
    assert refusal(post(cookie)) == (403, "cross_site")
    accepted(post(cookie | {"Origin": server.url}))
    accepted(post({"Authorization": f"Bearer {table.host.token}"}))
    assert table.version == 2


@pytest.mark.parametrize("origin", [*ELSEWHERE, None])
def test_forms_and_sockets_from_another_site_are_refused(server, origin):
    table = Table(server)
    ann, headers = table.host, {"Origin": origin} if origin else {}
    for path in ("", "/seats", "/link", "/claim", "/delete"):
        form = {"move": "type=end", "name": "Bo", "beside": "1", "seat": ann.seat}
        assert ann.page(path, "POST", headers, data=form).status_code == 403
    for url in (table.url, table.link):
        with (
            pytest.raises(InvalidStatus, match="403"),
            table.socket(f"{url}/live", origin, ann.cookie),
        ):
            pass
    assert ann.look()["version"] == 0


@pytest.mark.parametrize("origin", ELSEWHERE)
def test_another_site_cannot_open_a_table_or_read_an_answer(server, origin):
    form = {"game": "stack", "name": "Ann"}
    assert http().post(server.url, data=form, headers={"Origin": origin}).status_code == 403
    answer = Table(server).host.call("GET", headers={"Origin": origin})
    assert "access-control-allow-origin" not in answer.headers


def test_every_answer_has_a_strict_policy_and_is_never_stored(server):
    ann = Table(server).host
    for answer in (http().get(server.url), ann.page(), ann.page("/nothing"), ann.call("GET")):
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "frame-ancestors 'none'" in policy
        assert "unsafe" not in policy
        assert answer.headers["cache-control"] == "no-store"


def test_the_cookie_is_set_by_the_server_hidden_from_scripts_and_renewed_on_each_visit(server):
    table = Table(server)

    def cookie(answer):
        kept = SimpleCookie(answer.headers["set-cookie"])["facedown_browser"]
        assert (kept["httponly"], kept["samesite"]) == (True, "lax")
        assert int(kept["max-age"]) > 60 * 24 * 60 * 60
        return kept.value

    secret = cookie(table.spectator.post("/seats", name="Bo"))
    for page in (table.link, server.url):
        assert cookie(http().get(page, headers={"Cookie": f"facedown_browser={secret}"})) == secret


@pytest.mark.parametrize("method", ["GET", "HEAD"])
def test_a_preview_of_an_invitation_or_a_personal_link_claims_nothing(server, method):
    table = Table(server, "stack", "Bo")
    bo = table.people[1]
    for path in ("", f"/claim#{bo.token}"):
        preview = table.spectator.page(path, method)
        assert preview.status_code == 200
        assert "set-cookie" not in preview.headers
        assert 'class="card' not in preview.text.replace('class="card back', "")
    assert bo.look()["version"] == 1
