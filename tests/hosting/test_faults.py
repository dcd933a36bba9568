"""Crashes, full disks, absent databases and damage, against a real server."""

import json
import resource
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.crashes import crash
from tests.support.party import Party, call, hear, hear_version
from tests.support.server import Server, eventually

LINE = {"type": "say", "text": "The lights go out."}


@pytest.mark.slow
def test_killing_a_busy_server_loses_no_move_and_makes_none_twice(tmp_path):
    moves, _ = crash(tmp_path / "facedown.sqlite", kills=3)
    assert moves >= 30


@pytest.mark.slow
def test_after_a_kill_everyone_is_where_they_were_and_a_key_still_holds(database):
    with Server(database) as server:
        party = Party.gather(server)
        party.play(15)
        name, move = party.any_move()
        version = party.move(name, move, key="once")["version"]
        before = party.views(), party.story()
        server.kill()
        server.start()
        assert party.move(name, move, key="once")["version"] == version
        assert (party.views(), party.story()) == before


def refuses_and_recovers(party, fail, mend):
    party.play(5)
    before, version = party.views(), party.version
    with party.live("Bo") as socket:
        hear_version(socket, version)
        fail()
        refused = party.send("Ann", LINE, key="lights")
        assert refused.status_code == 503
        assert refused.json()["message"].endswith(".")
        socket.send(json.dumps({"type": "move", "id": "1", "move": LINE}))
        answer = hear(socket, lambda message: message.get("version") != version)
        assert (answer["type"], answer["id"]) == ("refused", "1")
        opening = {"game": "stack", "name": "Di", "role": "gm"}
        assert call("POST", f"{party.server.url}/api/tables", json=opening).status_code == 503

        mend()
        assert (party.views(), party.version) == (before, version)
        assert party.move("Ann", LINE, key="lights")["version"] == version + 1
        assert hear_version(socket, version + 1)["version"] == version + 1
    assert party.lines().count(LINE["text"]) == 1
    assert call("GET", f"{party.server.url}/healthz").status_code == 200
    eventually(lambda: "being saved again" in party.server.log)
    assert party.server.log.count("Moves are being refused") == 1
    assert "Traceback" not in party.server.log
    assert LINE["text"] not in party.server.log


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process.")
def test_a_full_disk_refuses_moves_and_play_goes_on_when_there_is_room(tmp_path):
    def allow_files_of(size):
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))

    with Server(tmp_path / "facedown.sqlite") as server:
        party = Party.gather(server)
        refuses_and_recovers(
            party,
            # The next commit starts to be written, and runs out of room part of the way.
            fail=lambda: allow_files_of((tmp_path / "facedown.sqlite-wal").stat().st_size + 100),
            mend=lambda: allow_files_of(resource.RLIM_INFINITY),
        )
        in_memory = party.views(), party.story()
        server.kill()
        server.start()
        assert (party.views(), party.story()) == in_memory


def test_an_absent_database_refuses_moves_and_play_goes_on_when_it_is_back(postgres):
    def fail():
        postgres.stop()
        assert call("GET", f"{server.url}/healthz").status_code == 503

    with Server(postgres.database()) as server:
        refuses_and_recovers(Party.gather(server), fail, postgres.start)


DAMAGE = [
    "UPDATE log SET body = substr(body, 1, 20)",
    "UPDATE log SET body = x'ff00'",
    "UPDATE log SET body = replace(body, 'joined', 'levitated')",
    "UPDATE log SET game = 'chess'",
    "DELETE FROM log",
]


def test_a_damaged_table_says_so_and_stops_no_other(tmp_path):
    path = tmp_path / "facedown.sqlite"
    with Server(path) as server:
        sound, *damaged = (Party.gather(server) for _ in range(1 + len(DAMAGE)))
        server.stop()
        with closing(sqlite3.connect(path)) as db, db:
            for party, damage in zip(damaged, DAMAGE, strict=True):
                db.execute(f"{damage} WHERE table_id = ? AND seq = 1", [party.code])
        server.start()
        for party in damaged:
            assert party.send("Ann", LINE).json()["code"] == "damaged"
            assert "cannot be opened" in call("GET", f"{server.url}/t/{party.code}").text
            eventually(lambda code=party.code: code in server.log)
        sound.move("Ann", LINE)
        assert sound.lines() == [LINE["text"]]
    assert "Traceback" not in server.log
