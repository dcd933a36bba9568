"""The socket of the JSON API."""

import pytest

from facedown.web.sockets import socket
from tests.support.api import Inside, Person, Table
from tests.support.server import eventually


def test_an_update_comes_at_once_and_is_what_a_look_gives_with_the_latest_story(server):
    table = Table(server, "stack", "Bo")
    table.host.say("Dawn.")
    for person in (*table.people, table.spectator):
        with person.live() as live:
            assert live.next() == {"type": "update", "log": table.story(), **person.look()}


def test_everyone_hears_each_move_once_in_order_and_only_the_mover_its_id(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    with ann.live() as anns, bo.live() as bos, table.spectator.live() as watching:
        (version,) = {live.next()["version"] for live in (anns, bos, watching)}
        for id in "abc":
            bos.move(id, "say", text=id.upper())
        for live, ids in ((bos, "abc"), (anns, [None] * 3), (watching, [None] * 3)):
            heard = [
                (m["version"] - version, m.get("id"), m["log"][0]["text"]) for m in live.drain()
            ]
            assert heard == list(zip((1, 2, 3), ids, "ABC", strict=True))


@pytest.mark.parametrize(
    ("message", "id", "code"),
    [
        ('{"type": "move", "id": "7", "move": {"type": "undo"}}', "7", "nothing_to_undo"),
        ('{"type": "move", "id": "7", "move": {"type": "fly"}}', "7", "malformed"),
        ('{"type": "move", "id": "7", "move": 3}', "7", "malformed"),
        ('{"type": "move", "id": "7"}', "7", "malformed"),
        ('{"type": "move", "id": 7, "move": {"type": "end"}}', 7, "malformed"),
        ('{"type": "dance", "id": "7"}', "7", "malformed"),
        ('{"type": "move", "id": "\\ud800"}', None, "malformed"),
        ("[" * 5000, None, "malformed"),
        ("[]", None, "malformed"),
        ("", None, "malformed"),
        (b"\xff", None, "malformed"),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_bad_message_is_refused_to_its_sender_alone_and_the_socket_goes_on(
    server, message, id, code
):
    table = Table(server)
    with table.host.live() as live, table.spectator.live() as watching:
        live.next(), watching.next()
        live.connection.send(message)
        refused = live.next()
        assert refused.pop("message").endswith(".")
        assert refused == {"type": "refused", "id": id, "code": code}
        live.move("8", "say", text="Still here.")
        assert live.next()["version"] == watching.next()["version"] == 1


def test_a_watcher_cannot_move(server):
    with Table(server).spectator.live() as live:
        live.move("1", "say", text="Boo!")
        refusal = live.answer("1")
        assert (refusal["code"], "watcher" in refusal["message"]) == ("wrong_token", True)


@pytest.mark.parametrize("token", ["wrong", " "])
def test_a_wrong_token_receives_nothing_even_after_the_owner_connects(server, token):
    table = Table(server)
    with Person(table, token=token).live() as stranger, table.host.live() as owner:
        owner.move("1", "say", text="Just us.")
        owner.answer("1")
        assert (stranger.closing(), stranger.heard) == (4401, [])


@pytest.mark.parametrize(
    ("code", "greeting", "closing"),
    [("AAA-AAA-AAA", "{}", 4404), (None, "hello", 4422), (None, '{"token": 3}', 4422)],
)
def test_a_bad_greeting_closes_with_4000_plus_the_status(server, code, greeting, closing):
    table = Table(server)
    with table.socket(f"{server.url}/api/tables/{code or table.code}/live") as live:
        live.connection.send(greeting)
        assert (live.closing(), live.heard) == (closing, [])


def test_a_socket_that_never_greets_is_closed(tmp_path, monkeypatch):
    monkeypatch.setattr(socket, "_GREETING_DUE", 0.05)
    with Inside(tmp_path) as server:
        table = Table(server)
        with table.socket(f"{table.url}/live") as live:
            assert (live.closing(), live.heard) == (4422, [])


def test_two_tabs_on_one_seat_both_update_and_closing_one_leaves_the_seat_present(server):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    with bo.live() as first:
        with bo.live() as second:
            first.next(), second.next()
            version = ann.say("Dusk.")
            assert first.next()["version"] == second.next()["version"] == version
        version = ann.say("Night.")
        assert first.next()["version"] == version
        assert table.seats()["Bo"]["present"]
    eventually(lambda: not table.seats()["Bo"]["present"])
