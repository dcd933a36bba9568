import compileall
import gc
import os

import pytest

from tests.support.postgres import Postgres
from tests.support.server import SEEDED, Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """One server for every test that neither stops it nor needs settings of its own."""
    database = tmp_path_factory.mktemp("server") / "facedown.db"
    with Server(database, port=0, program=SEEDED, bot_pace=0.02) as server:
        yield server


@pytest.fixture(scope="session")
def cluster():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def postgres(cluster):
    """A running PostgreSQL, which a test may stop. `postgres.database()` is a new one's URL."""
    cluster.start()
    return cluster


@pytest.fixture(params=["sqlite", "postgres"])
def database(request, tmp_path):
    """A new database of each kind in turn, as `--database` takes it."""
    if request.param == "sqlite":
        return str(tmp_path / "facedown.db")
    return request.getfixturevalue("postgres").database()


def pytest_configure(config):
    """Under PYTHONDONTWRITEBYTECODE, as in many containers, each server would compile it all."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(config.rootpath / "src", quiet=2)


def pytest_itemcollected(item):
    if item.path.parent.name == "outside":
        item.add_marker("slow")


def pytest_collection_finish():
    """As the server does. Else the random games spend their time walking every imported module."""
    gc.freeze()
    gc.set_threshold(50_000, 4, 9)


def pytest_sessionfinish(session):
    """In CI, a test that did not run has not passed."""
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if os.environ.get("CI") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, which fails the run in CI.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
