"""Each limit, just inside and just past, on a server that has little memory to spare."""

import json
import re
import resource
from contextlib import ExitStack
from pathlib import Path

import pytest

from facedown.tables.rules import limits
from tests.support.api import Inside, Table, accepted, http, refusal
from tests.support.server import Server

JSON = {"Content-Type": "application/json"}
REQUEST = 65_536


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    """It may grow by 150 MB, threads' stacks included. The client's patience caps the time."""
    with Server(tmp_path_factory.mktemp("capped") / "facedown.sqlite") as server:
        Table(server).host.page()
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        cap = int(re.search(r"VmData:\s+(\d+)", status)[1]) * 1024 + 150_000_000
        resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (cap, cap))
        yield server
        accepted(http().get(f"{server.url}/healthz"))
    assert "Traceback" not in server.log


@pytest.mark.parametrize(
    ("type", "field", "limit"),
    [("rename", "name", 40), ("say", "text", 4000), ("set_premise", "title", 200)],
)
def test_text_may_reach_its_limit_and_past_it_is_told_the_limit(capped, type, field, limit):
    ann = Table(capped).host
    for length, status in ((limit, 200), (limit + 1, 422)):
        body = json.dumps({"type": type, field: "🦊" * length})  # twelve bytes each
        answer = ann.call("POST", "/moves", JSON, content=body)
        assert answer.status_code == status
    assert f"{limit:,} characters" in answer.json()["message"]


def test_a_post_that_is_too_long_for_a_plain_form_stays_in_the_box(capped):
    ann, post = Table(capped).host, "🦊\r\n" * 2000
    assert ann.post(move="type=say", text=post).status_code == 303
    answer = ann.post(move="type=say", text=f"{post}!")
    assert answer.status_code == 422
    assert "4,000 characters" in answer.text
    assert post.replace("\r", "") + "!</textarea>" in answer.text


def test_a_key_may_have_128_characters(capped):
    ann = Table(capped).host
    ann.move("say", key="k" * 128, text="Yes.")
    assert refusal(ann.send("say", key="k" * 129, text="No.")) == (422, "malformed")


def test_a_page_of_the_log_may_have_200_entries(capped):
    ann = Table(capped).host
    accepted(ann.call("GET", f"/log?limit=200&before={10**30}"))
    for query in ("limit=201", "limit=0", "limit=x", "before=-1"):
        assert refusal(ann.call("GET", f"/log?{query}")) == (422, "malformed")


@pytest.mark.parametrize("framed", [bytes, lambda body: iter([body])], ids=["whole", "chunked"])
def test_a_request_may_have_64_kb(capped, framed):
    ann, line = Table(capped).host, b'{"type": "say", "text": "Hello."}'
    accepted(ann.call("POST", "/moves", JSON, content=framed(line.ljust(REQUEST))))
    answer = ann.call("POST", "/moves", JSON, content=framed(line.ljust(REQUEST + 1)))
    assert refusal(answer) == (413, "too_large")


def test_a_body_larger_than_the_servers_memory_is_refused(capped):
    ann, megabyte = Table(capped).host, b" " * 2**20
    answer = ann.call("POST", "/moves", JSON, content=(megabyte for _ in range(200)))
    assert refusal(answer) == (413, "too_large")
    form = {"Origin": capped.url, "Content-Type": "application/x-www-form-urlencoded"}
    assert ann.page("", "POST", form, content=iter([b"text=", megabyte])).status_code == 413


def test_a_socket_message_may_have_64_kb(capped):
    with Table(capped).host.live() as live:
        message = '{"type": "move", "id": "1", "move": {"type": "say", "text": "Hello."}}'
        live.connection.send(message.ljust(REQUEST))
        assert live.answer("1")["type"] == "update"
        live.connection.send(message.ljust(REQUEST + 1))
        assert live.closing() == 1009


@pytest.mark.parametrize("depth", [3, 150, 900, 30_000])
def test_nesting_deeper_than_any_move_is_malformed(capped, depth):
    ann, nest = Table(capped).host, "[" * depth + "]" * depth
    for move in (f'{{"type": "initiative", "sides": {nest}}}', f'{{"type": {nest}}}'):
        assert refusal(ann.call("POST", "/moves", JSON, content=move)) == (422, "malformed")
        with ann.live() as live:
            live.next()
            live.connection.send(f'{{"type": "move", "id": "1", "move": {move}}}')
            live.connection.send(f'{{"type": "move", "id": {nest}}}')
            assert live.next()["code"] == live.next()["code"] == "malformed"
    opening = f'{{"game": "stack", "name": "Ann", "options": {{"decks": {nest}}}}}'
    answer = http().post(f"{capped.url}/api/tables", headers=JSON, content=opening)
    assert refusal(answer) == (422, "malformed")


def test_a_table_seats_twelve_besides_the_narrator(capped):
    table = Table(capped, "stack", *(f"Player {number}" for number in range(12)))
    assert refusal(table.knock("Zed")) == (409, "full")
    assert refusal(table.host.send("add_stand_in", role="player")) == (409, "full")
    table.people[1].move("leave")
    table.join("Zed")


@pytest.mark.parametrize(("who", "limit"), [("spectator", 200), ("host", 16)])
def test_a_table_has_room_for_200_watchers_and_a_seat_for_16_sockets(capped, who, limit):
    table = Table(capped, "stack", "Bo")
    person = getattr(table, who)
    with ExitStack() as stack:
        for _ in range(limit):
            stack.enter_context(person.live()).next()
        with person.live() as live:
            assert (live.closing(), live.heard) == (4409, [])
        with table.people[1].live() as live:
            assert live.next()["type"] == "update"


@pytest.mark.parametrize(
    ("limit", "size"), [("MAX_MOVES", 10), ("MAX_CHARACTERS", 2000), ("MAX_STORED", 6000)]
)
def test_a_full_story_takes_no_more_but_is_kept_in_order_and_can_be_trimmed(
    tmp_path, monkeypatch, limit, size
):
    with Inside(tmp_path) as server:
        table = Table(server, "destiny", "Bo", "Cy", "Di")
        ann, bo, cy, di = table.people
        monkeypatch.setattr(limits, limit, size)
        made = [bo.move("create", strong="mental", weak="social")["version"]]
        while (answer := bo.send("describe", history=f"{len(made)}" * 400)).is_success:
            made.append(answer.json()["version"])
            assert len(made) < 20
        assert refusal(answer) == refusal(table.knock("Ed")) == (409, "story_full")
        assert accepted(ann.call("GET", "/log"))["entries"][-1]["id"] == made[-1]

        for move in ({"type": "lock", "on": True}, {"type": "lock"}, {"type": "pause"}):
            ann.move(**move)
        cy.move("resume")
        cy.move("leave")
        ann.move("remove_seat", seat=di.seat)
        accepted(ann.call("POST", f"/seats/{bo.seat}/token"), 201)
        ann.move("end")
        assert refusal(ann.send("say", text="More.")) == (409, "story_full")
        for entry in made[-2:]:
            ann.move("remove_line", entry=entry)
        server.restart()
        assert ann.send("say", text="More.").is_success == (limit != "MAX_STORED")
