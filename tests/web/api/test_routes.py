"""The routes of the JSON API, their statuses and their errors."""

import pytest

from facedown.games import GAMES
from tests.support.api import Person, Table, accepted, http, refusal


def test_health_and_the_description_are_served(server):
    assert accepted(http().get(f"{server.url}/healthz")) == {"status": "ok"}
    assert (
        "/api/tables/{table}/moves" in accepted(http().get(f"{server.url}/openapi.json"))["paths"]
    )


@pytest.mark.parametrize("game", GAMES)
def test_home_the_invitation_the_table_and_the_rules_are_pages(server, game):
    table = Table(server, game)
    pages = [http().get(f"{server.url}{path}") for path in ("/", f"/rules/{game}")]
    for page in (*pages, table.spectator.page(), table.host.page()):
        assert (page.status_code, page.headers["content-type"]) == (200, "text/html; charset=utf-8")
        assert GAMES[game].title in page.text


def test_whoever_opens_a_table_hosts_it_in_the_role_and_with_the_options_they_chose(server):
    table = Table(server, "stack", role="player", options={"decks": 1})
    view = table.host.view
    assert (view["roles"], view["deck"]) == ({table.host.seat: "player"}, 50)
    assert table.seats()["Ann"]["host"]


def test_taking_a_seat_joins_the_game_in_the_role_that_fits(server):
    table = Table(server, "adventure", "Bo", "Cy")
    admission = accepted(table.knock("Di", role="force"), 201)
    assert admission.keys() == {"table", "seat", "token"}
    assert [s["role"] for s in table.seats().values()] == ["mc", "adventurer", "force", "force"]
    assert refusal(table.knock("Ed", role="mc")) == (409, "role_taken")
    assert refusal(table.knock("Ed", role="gm")) == (422, "malformed")


def test_a_token_sees_its_seat_and_no_token_is_a_spectator(server):
    table = Table(server, "stack", "Bo")
    own, public = table.people[1].look(), table.spectator.look()
    first = {"version", "game", "paused", "view", "offers", "idea"}
    assert own.keys() == public.keys() == first | {"ways", "length", "language", "board"}
    assert len(own["view"]["hand"]) == 2
    assert own["offers"]
    assert (public["view"]["hand"], public["offers"]) == ([], [])


def test_a_move_answers_as_a_look_would_and_adds_one_to_the_version(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    version = table.version
    for person, move in [
        (bo, bo.offer("place")),
        (bo, {"type": "say", "text": "Ready."}),
        (ann, {"type": "undo"}),
        (ann, {"type": "end"}),
    ]:
        answer = person.move(**move)
        version += 1
        assert answer["version"] == version
        assert answer == person.look()


def test_each_kind_of_error_has_its_status_and_changes_nothing(server):
    table = Table(server, "stack", "Bo")
    bo, before = table.people[1], (table.version, table.views())
    stranger = Person(table, token=Table(server).host.token)
    for path in ("", "/log", "/seats"):
        assert refusal(stranger.call("GET", path)) == (401, "wrong_token")
    assert refusal(stranger.send("say", text="Hello.")) == (401, "wrong_token")
    assert refusal(table.spectator.send("say", text="Hello.")) == (401, "wrong_token")
    assert refusal(bo.call("GET", headers={"Authorization": "Basic Ym8="})) == (401, "wrong_token")
    for code in ("AAA-AAA-AAA", "nonsense", "%00"):
        assert refusal(http().get(f"{server.url}/api/tables/{code}")) == (404, "no_such_table")
    assert refusal(bo.call("GET", "/nothing")) == (404, "not_found")
    assert refusal(bo.call("PUT")) == (405, "wrong_method")
    assert refusal(bo.send("end")) == (409, "wrong_role")
    assert refusal(bo.send("join", role="player")) == (409, "already_seated")
    assert refusal(bo.send("say", text="x" * 70_000)) == (413, "too_large")
    assert (table.version, table.views()) == before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "JSON object"),
        (b"{", "not valid JSON: reading stopped at character 2"),
        (b"[]", "JSON object"),
        (b'{"type": "say", "text": "\xff"}', "could not be read"),
        (b"{}", "“type” is missing"),
        (b'{"type": "fly"}', "“fly” is not a known type"),
        (b'{"type": ["say"]}', "not a known type"),
        (b'{"type": "\\ud800"}', "."),
        (b'{"type": "say"}', "“text” is missing"),
        (b'{"type": "say", "text": ""}', "“text” is empty"),
        (b'{"type": "say", "text": " \\n "}', "“text” is empty"),
        (b'{"type": "say", "text": 7}', "“text” is not right"),
        (b'{"type": "say", "text": "a\\u0000b"}', "cannot be stored"),
        (b'{"type": "say", "text": "\\ud800"}', "cannot be stored"),
        (b'{"type": "say", "text": "a", "\\ud800": 1}', "."),
        (b'{"type": "say", "text": "a", "seat": "b"}', "“seat” does not belong"),
        (b'{"type": "make_host", "seat": "a", "prompt": "\\ud800"}', "cannot be stored"),
        (b'{"type": "place", "card": "1Z", "stat": "charm"}', "not a card"),
        (b'{"type": "remove_line", "entry": NaN}', "“entry”"),
        (b'{"type": "remove_line", "entry": %s}' % (b"9" * 5000), "could not be read"),
    ],
    ids=lambda value: repr(value)[:40],
)
def test_a_malformed_move_is_told_the_cause(server, body, cause):
    table = Table(server)
    answer = table.host.call("POST", "/moves", {"Content-Type": "application/json"}, content=body)
    assert refusal(answer) == (422, "malformed")
    assert cause in answer.json()["message"]
    assert table.version == 0


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"game": "chess"}, "stack, adventure, destiny"),
        ({"role": "mc"}, "gm, player"),
        ({"name": " "}, "“name” is empty"),
        ({"options": {"decks": 9}}, "“decks”"),
        ({"options": {"dice": 2}}, "“dice”"),
    ],
)
def test_a_malformed_table_is_told_the_cause(server, change, cause):
    answer = http().post(f"{server.url}/api/tables", json={"game": "stack", "name": "Ann"} | change)
    assert refusal(answer) == (422, "malformed")
    assert cause in answer.json()["message"]


def test_the_log_gives_the_newest_page_first_and_each_entry_once_while_others_post(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    lines = [f"Line {number}" for number in range(10)]
    for line in lines:
        ann.say(line)
    pages, query = [], {"limit": 4}
    while query.get("before", 0) is not None:
        page = accepted(table.spectator.call("GET", "/log", params=query))
        pages.append([entry["text"] for entry in page["entries"]])
        query["before"] = page["earlier"]
        bo.say("Meanwhile…")
    assert pages == [lines[6:], lines[2:6], ["", "", *lines[:2]]]


def test_a_code_works_as_people_type_and_paste_it(server):
    table = Table(server)
    code = table.code
    spellings = [code.lower(), code.replace("-", ""), code.replace("-", " "), f" {code} "]
    for typed in spellings:
        assert accepted(http().get(f"{server.url}/api/tables/{typed}"))["version"] == 0
    for typed in (*spellings, table.link, f"{table.link}/?watch", table.link.upper()):
        answer = http().get(f"{server.url}/join", params={"code": typed})
        assert answer.headers["location"] == f"/t/{code}"


def test_a_token_that_is_missing_or_sent_bare_is_told_so(server):
    table = Table(server)
    for headers, cause in (
        ({}, "none was sent"),
        ({"Authorization": table.host.token}, "no Bearer"),
    ):
        for method, path in (("POST", "/moves"), ("DELETE", "")):
            answer = table.spectator.call(method, path, headers, json={"type": "pause"})
            assert refusal(answer) == (401, "wrong_token")
            assert cause in answer.json()["message"]
