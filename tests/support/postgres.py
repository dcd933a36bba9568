"""A real PostgreSQL of the tests' own, in a temporary folder and on loopback."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg
import pytest

from tests.support.server import free_port

PASSWORD = "open-sesame"


def programs():
    """The folder that holds the server's programs. Debian keeps them off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    if not initdb:
        pytest.skip("Needs PostgreSQL: `apt install postgresql` or `brew install postgresql`.")
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self):
        self._programs = programs()
        self._folder = Path(tempfile.mkdtemp(prefix="facedown-postgres-"))
        self._data = self._folder / "data"
        self._names = (f"test_{number}" for number in count())
        self.port = free_port()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        password = self._folder / "password"
        password.write_text(PASSWORD)
        password.chmod(0o644)
        self._run(
            "initdb",
            *("--username=facedown", f"--pwfile={password}", "--auth=scram-sha-256"),
            *("--encoding=UTF8", "--no-locale", "--no-sync"),
        )
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"listen_addresses = '127.0.0.1'\nport = {self.port}\n"
                "unix_socket_directories = ''\nshared_buffers = 16MB\n"
                # The tests end processes and never the machine, so the disk's sync adds nothing.
                "fsync = off\n"
            )

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, name):
        return f"postgresql://facedown:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def database(self):
        """The URL of a new, empty database."""
        name = next(self._names)
        with psycopg.connect(self.url("postgres"), autocommit=True) as db:
            db.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    @property
    def running(self):
        return (self._data / "postmaster.pid").exists()

    def start(self):
        if not self.running:
            self._run("pg_ctl", "start", "--wait", f"--log={self._folder / 'log'}")

    def stop(self):
        """As a crash would: no goodbye to anyone, and recovery at the next start."""
        if self.running:
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def restart(self):
        self.stop()
        self.start()

    def _run(self, program, *arguments):
        done = subprocess.run(
            [self._programs / program, f"--pgdata={self._data}", *arguments],
            cwd=self._folder,
            user=self._user,
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert done.returncode == 0, done.stdout + done.stderr
