"""Backing up, listing and pruning."""

import asyncio
import json
import os
import pty
import sqlite3
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from facedown.storage import Row, open_store
from tests.support.api import Table
from tests.support.command import output, refusal
from tests.support.party import Party
from tests.support.server import FACEDOWN, Server, environment


def codes(database):
    return [
        each["table"] for each in json.loads(output("tables", "--json", "--database", database))
    ]


def days_ago(days):
    return int(time.time()) - days * 24 * 60 * 60


def store_rows(database, *rows):
    with closing(open_store(str(database), serving=False)) as store:
        asyncio.run(store.append(*(Row(*row, "stack", None, "{}") for row in rows)))


def age(database):
    store_rows(
        database, ("OLD", 0, days_ago(31)), ("LONG", 0, days_ago(90)), ("LONG", 1, days_ago(29))
    )


def test_a_backup_made_during_play_can_be_served(server, tmp_path):
    party = Party.gather(server)
    party.play(10)
    views = party.views()
    with ThreadPoolExecutor() as threads:
        talking = threads.submit(lambda: [party.say("Bo", str(number)) for number in range(40)])
        party.say("Ann", "Before the backup.")
        output("backup", tmp_path, "--database", server.database)
        talking.result()
    (backup,) = tmp_path.iterdir()
    with Server(backup) as restored:
        party = party.through(restored)
        assert party.views() == views
        assert "Before the backup." in party.lines()
        party.play(1)


def test_a_backup_overwrites_nothing_and_says_why_it_cannot_be_made(server, tmp_path):
    precious = tmp_path / "precious"
    precious.write_text("Last week's.")
    assert "already exists" in refusal("backup", precious, "--database", server.database)
    assert "No backup" in refusal("backup", tmp_path / "no" / "x.db", "--database", server.database)
    assert "no database at" in refusal("backup", tmp_path, "--database", tmp_path / "typo")
    assert {path: path.read_text() for path in tmp_path.iterdir()} == {precious: "Last week's."}


def test_a_backup_of_postgresql_is_left_to_its_own_tool(postgres, tmp_path):
    assert "pg_dump" in refusal("backup", tmp_path, "--database", postgres.database())


def test_tables_are_listed_beside_a_live_server(server):
    party = Party.gather(server, "destiny")
    lines = output("tables", "--database", server.database).splitlines()
    assert [party.code, "destiny", "2"] in [line.split()[:3] for line in lines]


def test_pruning_goes_by_the_last_move_and_needs_a_yes(database):
    age(database)
    assert "--yes" in refusal("prune", "--days", 30, "--database", database)
    assert codes(database) == ["LONG", "OLD"]
    assert output("prune", "--days", 30, "--yes", "--database", database) == "Deleted 1 table.\n"
    assert codes(database) == ["LONG"]


@pytest.mark.parametrize(("answer", "left"), [("n", ["OLD", "LONG"]), ("y", ["OLD"])])
def test_at_a_terminal_pruning_asks_and_spares_a_table_that_has_woken(tmp_path, answer, left):
    database = tmp_path / "facedown.sqlite"
    age(database)
    keyboard, terminal = pty.openpty()
    with (
        os.fdopen(keyboard, "wb", buffering=0) as keys,
        os.fdopen(terminal, "rb") as stdin,
        subprocess.Popen(
            [*FACEDOWN, "prune", "--days", "7"],
            env=environment(database=database),
            stdin=stdin,
            stdout=subprocess.PIPE,
        ) as pruning,
    ):
        pruning.stdout.readline()
        store_rows(database, ("OLD", 1, days_ago(0)))
        keys.write(f"{answer}\n".encode())
        assert b"Delete these for good?" in pruning.stdout.read()
    assert codes(database) == left


def test_a_table_pruned_under_a_live_server_takes_no_more_moves(server):
    party = Party.gather(server)
    with closing(sqlite3.connect(server.database)) as db, db:
        db.execute("UPDATE log SET at = ? WHERE table_id = ?", [days_ago(400), party.code])
    output("prune", "--days", 365, "--yes", "--database", server.database)
    assert party.send("Bo", {"type": "say", "text": "Anyone there?"}).status_code == 404
    assert party.code not in codes(server.database)


def test_a_live_server_closes_a_pruned_table_though_nobody_moves(server):
    old, other = Table(server), Table(server)
    with closing(sqlite3.connect(server.database)) as db, db:
        db.execute("UPDATE log SET at = ? WHERE table_id = ?", [days_ago(400), old.code])
    with old.host.live() as live:
        live.next()
        output("prune", "--days", 365, "--yes", "--database", server.database)
        assert live.closing() == 4404
    assert old.host.call("GET").status_code == 404
    assert other.host.say("Still here.") == 1


@pytest.mark.parametrize("folder", ["backups", "nightly/backups/", "backups.d/"])
def test_a_backup_to_a_name_with_a_slash_or_no_suffix_makes_a_folder(server, tmp_path, folder):
    output("backup", f"{tmp_path}/{folder}", "--database", server.database)
    assert [file.suffix for file in (tmp_path / folder).iterdir()] == [".sqlite"]
