"""Trouble with the disk is said at once and truly, and what can be kept is kept."""

import asyncio
import json
import os
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

from facedown.storage import Corrupt, Gone, Row, Unavailable, health, open_store
from tests.support.command import output, refusal
from tests.support.party import Party

PAGE = 4096


def rows(table, moves):
    body = json.dumps({"text": f"{table} " * 100})
    return [Row(table, seq, 1000, "stack", None, body) for seq in range(moves)]


STORED = {table: rows(table, 40) for table in ("AAA", "BBB", "CCC")}
NEXT = rows("AAA", 41)[-1]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "data" / "facedown.sqlite"
    with closing(open_store(str(path), serving=True)) as store:
        for log in STORED.values():
            asyncio.run(store.append(*log))
    return path


def everything(path):
    with closing(open_store(str(path), serving=True)) as store:
        listing = asyncio.run(store.listing())
        return {each.table: asyncio.run(store.read(each.table)) for each in listing}


def zero(path, page):
    with path.open("r+b") as file:
        file.seek((page - 1) * PAGE)
        file.write(bytes(PAGE))


def root_of(path, name):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [name]).fetchone()[0]


def replace(file):
    Path(shutil.copy(file, f"{file}.new")).replace(file)


@pytest.mark.parametrize(
    "mishap",
    [
        lambda path: path.unlink(),
        lambda path: Path(f"{path}-wal").unlink(),
        lambda path: shutil.rmtree(path.parent),
        replace,
    ],
    ids=["file deleted", "wal deleted", "folder deleted", "file replaced"],
)
def test_no_move_is_acknowledged_into_a_lost_file_and_the_rest_are_rescued(path, mishap, caplog):
    last, refused = rows("AAA", 42)[-2:]
    with closing(open_store(str(path), serving=True)) as store:
        asyncio.run(store.append(last))
        mishap(path)
        for call in (store.append(refused), store.ping(), store.delete("BBB"), store.read("AAA")):
            with pytest.raises(Gone):
                asyncio.run(call)
    (rescued,) = path.parent.glob("rescued-*")
    assert everything(rescued) == STORED | {"AAA": rows("AAA", 41)}
    assert caplog.text.count("deleted, moved or replaced") == 1
    assert str(rescued) in caplog.text
    assert f"rename {rescued.name} to {path.name}" in caplog.text


def test_moves_are_saved_again_when_a_moved_file_is_put_back(path):
    with closing(open_store(str(path), serving=True)) as store:
        away = path.rename(path.with_name("away"))
        with pytest.raises(Gone):
            asyncio.run(store.append(NEXT))
        away.rename(path)
        asyncio.run(store.append(NEXT))
    assert everything(path)["AAA"][-1] == NEXT


@contextmanager
def no_file_over(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def test_a_full_disk_is_unhealthy_until_there_is_room_though_nobody_moves(path):
    with closing(open_store(str(path), serving=True)) as store:
        with no_file_over(3 * PAGE), pytest.raises(Unavailable):
            asyncio.run(store.ping())
        asyncio.run(store.ping())


def test_a_check_of_health_leaves_nothing_behind(database, monkeypatch):
    monkeypatch.setattr(health, "_FRESH", 0)
    with closing(open_store(database, serving=True)) as store:
        asyncio.run(store.append(*STORED["AAA"]))
        asyncio.run(store.ping())
    assert everything(database) == {"AAA": STORED["AAA"]}


def test_damage_is_called_damage_once_in_the_log_and_by_every_command(path, tmp_path, caplog):
    zero(path, root_of(path, "sqlite_autoindex_log_1"))
    with closing(open_store(str(path), serving=True)) as store:
        for call in (store.append(NEXT), store.append(NEXT), store.ping()):
            with pytest.raises(Corrupt):
                asyncio.run(call)
    assert caplog.text.count("facedown salvage") == 1
    for command in (["backup", tmp_path / "copy.db"], ["tables"], ["export", "K7W-3QA-HDM"]):
        assert "facedown salvage" in refusal(*command, "--database", path)
    assert not list(tmp_path.glob("copy*"))


@pytest.mark.parametrize("part", ["sqlite_autoindex_log_1", "tables", "facedown_version"])
@pytest.mark.slow
def test_every_table_is_salvaged_whole_if_its_moves_are_sound(path, tmp_path, part):
    zero(path, root_of(path, part))
    before = path.read_bytes()
    assert "missing: 3." in output("salvage", tmp_path / "sound.db", "--database", path)
    assert everything(tmp_path / "sound.db") == STORED
    assert path.read_bytes() == before
    assert "already exists. Name a new file" in refusal("salvage", path, "--database", path)


def test_a_table_that_has_lost_moves_is_salvaged_up_to_them_and_named(path, tmp_path):
    content = path.read_bytes()
    zero(path, content.index(b"AAA AAA", content.index(b"AAA AAA") + 2 * PAGE) // PAGE + 1)
    os.truncate(path, len(content) - PAGE)
    said = output("salvage", tmp_path / "sound.db", "--database", path)
    kept = everything(tmp_path / "sound.db")
    assert kept["BBB"] == STORED["BBB"]
    for table in ("AAA", "CCC"):
        assert 0 < len(kept[table]) < 40
        assert kept[table] == STORED[table][: len(kept[table])]
        assert f"{table} goes back to move {len(kept[table]) - 1} of 39." in said


def test_a_file_that_is_no_database_is_not_salvaged_into_an_empty_one(tmp_path):
    (tmp_path / "notes").write_text("Remember the snacks.\n" * 100)
    assert "not a database" in refusal("salvage", tmp_path / "x", "--database", tmp_path / "notes")
    assert [file.name for file in tmp_path.iterdir()] == ["notes"]


@contextmanager
def read_only(folder):
    for file in folder.iterdir():
        file.chmod(0o444)
    folder.chmod(0o555)
    user = os.geteuid()
    os.seteuid(user or 65534)  # No mode keeps root out.
    try:
        yield
    finally:
        os.seteuid(user)


def test_the_reading_commands_work_on_a_read_only_disk_and_see_the_latest_move(server):
    party = Party.gather(server)
    party.say("Ann", "Still in the wal.")
    story = output("export", party.code, "--database", server.database)
    with TemporaryDirectory() as disk, TemporaryDirectory() as out:
        Path(out).chmod(0o777)
        path = shutil.copy(server.database, f"{disk}/facedown.db")
        shutil.copy(f"{server.database}-wal", f"{path}-wal")
        output("save", party.code, f"{out}/before.json", "--database", server.database)
        with read_only(Path(disk)):
            assert output("export", party.code, "--database", path) == story
            assert party.code in output("tables", "--database", path)
            output("save", party.code, f"{out}/table.json", "--database", path)
            output("backup", f"{out}/copy.db", "--database", path)
            assert "cannot be used" in refusal("prune", "--days", 1, "--database", path)
        assert "Still in the wal." in output("export", party.code, "--database", f"{out}/copy.db")
        assert Path(out, "table.json").read_bytes() == Path(out, "before.json").read_bytes()


def test_every_file_is_synced_as_macos_needs(path, tmp_path, monkeypatch):
    """Elsewhere the pragma does nothing, but SQLite remembers it."""
    asked = []

    class Watched(sqlite3.Connection):
        def close(self):
            asked.append(self.execute("PRAGMA fullfsync").fetchone())
            super().close()

    connect = sqlite3.connect
    for module in (sqlite3, sqlite3.dbapi2):
        monkeypatch.setattr(module, "connect", lambda *a, **k: connect(*a, **k, factory=Watched))
    output("backup", tmp_path / "copy.db", "--database", path)
    assert asked == [(1,), (1,)]
