"""Opening a database: making it, upgrading it, and refusing what is not ours to touch."""

import asyncio
import shutil
import sqlite3
import stat
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import NullPool, create_engine, inspect

from facedown.storage import Row, StorageError, location, migrate, open_store, schema
from tests.support.server import free_port

FIRST = Row("A", 0, 1000, "stack", None, "{}")


@contextmanager
def connected(database):
    url = database.replace("postgresql:", "postgresql+psycopg:")
    with create_engine(
        url if "://" in url else f"sqlite:///{url}", poolclass=NullPool
    ).begin() as db:
        yield db


def make(database):
    with closing(open_store(str(database), serving=True)) as store:
        asyncio.run(store.append(FIRST))


def refusal(database, **how):
    with pytest.raises(StorageError) as caught:
        open_store(str(database), **{"serving": True, **how})
    return str(caught.value)


@pytest.fixture
def next_release(tmp_path, monkeypatch):
    """Call it with the body of a migration, to become a release that has it."""

    def become(body):
        folder = shutil.copytree(migrate.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "9000_next.py").write_text(
            f"from alembic import op\nrevision, down_revision = '9000', '{schema.REVISION}'\n"
            f"def upgrade():\n    op.execute('CREATE TABLE novelty (id INT)')\n    {body}\n"
        )
        monkeypatch.setattr(migrate, "MIGRATIONS", folder)
        monkeypatch.setattr(migrate, "REVISION", "9000")

    return become


@pytest.mark.parametrize("migrated", [True, False])
def test_the_migrations_and_a_first_start_build_the_schema_that_the_code_uses(database, migrated):
    if migrated:
        with connected(database) as db:
            migrate.run_migrations(db)
    make(database)
    assert ScriptDirectory(migrate.MIGRATIONS).get_current_head() == schema.REVISION
    with connected(database) as db:
        context = MigrationContext.configure(db, opts={"version_table": schema.VERSION_TABLE})
        assert compare_metadata(context, schema.metadata) == []


def test_a_new_file_gets_its_folder_and_is_private(tmp_path):
    path = tmp_path / "50% of my games?" / "さくら" / "facedown.db"
    make(path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert not list(path.parent.glob("*.backup"))


def test_every_commit_is_synced_to_the_disk(tmp_path):
    with closing(open_store(f"sqlite:///{tmp_path}/facedown.db", serving=True)) as store:
        assert store.location == str(tmp_path / "facedown.db")
        assert store._db.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
        assert store._db.exec_driver_sql("PRAGMA synchronous").scalar() == 2  # FULL


def test_a_migration_backs_up_first(tmp_path, next_release):
    path = tmp_path / "facedown.db"
    make(path)
    next_release("op.execute('DELETE FROM log')")
    with closing(open_store(str(path), serving=True)) as store:
        assert asyncio.run(store.read("A")) == []
    (backup,) = tmp_path.glob(f"facedown.db.{schema.REVISION}-*.backup")
    with closing(sqlite3.connect(backup)) as db:
        assert db.execute("SELECT * FROM log").fetchall() == [FIRST]
        assert db.execute("SELECT * FROM facedown_version").fetchall() == [(schema.REVISION,)]


def test_a_migration_that_fails_changes_nothing(database, next_release):
    make(database)
    next_release("op.execute('DELETE FROM missing')")
    assert "missing" in refusal(database)
    with connected(database) as db:
        assert "novelty" not in inspect(db).get_table_names()
        assert migrate.revision(db, database) == schema.REVISION


def test_a_command_does_not_migrate_under_an_older_server(tmp_path, next_release):
    path = tmp_path / "facedown.db"
    with closing(open_store(str(path), serving=True)):
        next_release("pass")
        assert "already serving" in refusal(path, serving=False)


@pytest.mark.parametrize(
    ("ours", "change", "sentence"),
    [
        (True, "UPDATE facedown_version SET version_num = '9999'", "a newer release"),
        (False, "CREATE TABLE recipes (name TEXT)", "another program"),
    ],
)
def test_a_newer_or_foreign_database_is_refused_untouched(
    database, tmp_path, ours, change, sentence
):
    def everything():
        with connected(database) as db:
            names = inspect(db).get_table_names()
        return names, [path.read_bytes() for path in tmp_path.glob("*.db")]

    if ours:
        make(database)
    with connected(database) as db:
        db.exec_driver_sql(change)
    before = everything()
    assert sentence in refusal(database)
    assert everything() == before


def test_a_file_that_is_no_database_is_refused_untouched(tmp_path):
    path = tmp_path / "notes.txt"
    path.write_text("Remember the snacks.\n" * 100)
    assert "not a database" in refusal(path)
    assert path.read_text() == "Remember the snacks.\n" * 100


def test_a_place_that_cannot_hold_a_database_is_named(tmp_path):
    (tmp_path / "file").touch()
    assert str(tmp_path / "file") in refusal(tmp_path / "file" / "facedown.db")
    assert "is a folder" in refusal(tmp_path)
    assert "on disk" in refusal(":memory:")
    assert "no database at" in refusal(tmp_path / "typo.db", create=False)
    assert not (tmp_path / "typo.db").exists()


def test_one_file_has_one_server_by_whatever_name(tmp_path):
    path = tmp_path / "facedown.db"
    (tmp_path / "link.db").symlink_to(path)
    with closing(open_store(str(path), serving=True)) as store:
        asyncio.run(store.append(FIRST))
        assert "use PostgreSQL" in refusal(tmp_path / "link.db")
        with closing(open_store(str(path), serving=False)) as beside:
            assert asyncio.run(beside.read("A")) == [FIRST]
    open_store(str(path), serving=True).close()


@pytest.mark.parametrize(
    ("url", "sentence"),
    [
        ("postgresql://ann:hunter2@127.0.0.1:{port}/games", "Connection refused"),
        ("postgres://ann@127.0.0.1:{port}/games?password=hunter2", "Connection refused"),
        ("postgresql://ann:hunter2@127.0.0.1:{port}/games?colour=red", "colour"),
        ("postgresql://ann:x@hunter2@127.0.0.1:{port}/games", "%40"),
        ("postgresql://ann:hunter2/games", "cannot be read"),
        ("mysql://ann:hunter2@127.0.0.1:{port}/games", "cannot keep its tables in mysql"),
    ],
)
def test_a_url_that_does_not_work_is_refused_without_its_password(url, sentence):
    said = refusal(url.format(port=free_port()))
    assert sentence in said
    assert "hunter2" not in said


def test_postgresql_without_its_driver_says_what_to_install(monkeypatch):
    monkeypatch.setattr(location, "find_spec", lambda name: None)
    assert "postgres extra" in refusal(f"postgresql://127.0.0.1:{free_port()}/games")


def test_several_servers_may_start_at_once_on_an_empty_postgresql(postgres):
    program = (
        "import sys, facedown.storage.postgres; print(flush=True); input();"
        "facedown.storage.open_store(sys.argv[1], serving=True).close()"
    )
    command = [sys.executable, "-c", program, postgres.database()]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    servers = [subprocess.Popen(command, bufsize=0, **pipes) for _ in range(3)]
    for server in servers:
        server.stdout.readline()
    for server in servers:
        server.stdin.write(b"\n")
    for server in servers:
        server.communicate(timeout=60)
    assert [server.returncode for server in servers] == [0, 0, 0]


@pytest.mark.parametrize("rest", ["x.sqlite", "deeper/x.sqlite"])
def test_a_file_where_a_folder_should_be_is_named_as_the_cause(tmp_path, rest):
    (tmp_path / "text.db").touch()
    assert "is a file, not a folder" in refusal(tmp_path / "text.db" / rest)


def test_a_file_that_may_not_be_read_is_put_down_to_permission(tmp_path, monkeypatch):
    make(tmp_path / "theirs.db")
    monkeypatch.setattr("os.access", lambda *_: False)  # No mode keeps root out.
    assert "permission to read" in refusal(tmp_path / "theirs.db")
