"""What a server prints, and keeps, while it is played at and misused."""

import json
from contextlib import suppress

import psycopg
from websockets.exceptions import ConnectionClosed

from facedown.settings import MAX_REQUEST
from tests.support.party import Party, call, hear
from tests.support.postgres import PASSWORD
from tests.support.server import Server

SECRET = "The butler did it."


def test_play_and_mistakes_print_nothing_and_no_token_is_stored(tmp_path):
    with Server(tmp_path / "facedown.sqlite") as server:
        party = Party.gather(server)
        token = party.tokens["Bo"]
        party.play(10)
        party.say("Bo", SECRET)
        assert party.send("Bo", {"type": "shout", "text": SECRET}).status_code == 422
        assert party.send("Bo", {"type": "undo"}).status_code == 409
        assert call("GET", f"{party.url}?token={token}", token + "x").status_code == 401
        call("GET", f"{server.url}/t/{party.code}/claim/{token}")
        for message in (SECRET, json.dumps({"id": SECRET}), SECRET * MAX_REQUEST):
            with party.live("Bo") as socket, suppress(ConnectionClosed):
                socket.send(message)
                hear(socket, lambda answer: answer["type"] == "refused")
    assert server.log.endswith("Press Ctrl+C to stop.\n")
    stored = (tmp_path / "facedown.sqlite").read_bytes()
    assert SECRET.encode() in stored
    assert token.encode() not in stored


def test_a_database_that_rejects_a_row_puts_neither_it_nor_the_password_in_the_log(postgres):
    with Server(postgres.database()) as server:
        party = Party.gather(server)
        with psycopg.connect(server.database) as db:
            # Like many of PostgreSQL's own errors, this one quotes the row.
            db.execute(
                "CREATE FUNCTION fuss() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
                "RAISE disk_full USING MESSAGE = 'no room', DETAIL = NEW.body; END $$;"
                "CREATE TRIGGER fuss BEFORE INSERT ON log FOR EACH ROW EXECUTE FUNCTION fuss()"
            )
        assert party.send("Bo", {"type": "say", "text": SECRET}).status_code == 503
    assert "no room" in server.log
    assert SECRET not in server.log
    assert PASSWORD not in server.log
