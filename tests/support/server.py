"""A real `facedown serve`, in a process of its own and on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from threading import Thread

FACEDOWN = (sys.executable, "-m", "facedown")
SEEDED = (sys.executable, "-P", str(Path(__file__).with_name("seeded.py")))
PATIENCE = 30
"""Seconds: a bound on a hang, not a measure of speed."""

_FIRST_PORT = 10_000 + os.getpid() % 100 * 200
_ports = iter(range(_FIRST_PORT, _FIRST_PORT + 200))


def environment(**settings):
    """This process's environment, with these as its only settings for Facedown."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("FACEDOWN_")}
    ours = {f"FACEDOWN_{name.upper()}": str(value) for name, value in settings.items()}
    return {**others, **ours, "PYTHONUTF8": "1"}


def free_port():
    """One that stays free while its server is down.

    Each worker has a range of its own, below the ports that the system hands out by itself.
    """
    for port in _ports:
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise AssertionError("This worker has used all of its ports.")


def eventually(check, seconds=PATIENCE):
    """The first true answer of `check`."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} seconds."
        time.sleep(0.02)
    return answer


class Server:
    """`with Server(path, bot_pace=0.02) as server:` sets FACEDOWN_BOT_PACE, and so on."""

    def __init__(self, database, *, port=None, program=FACEDOWN, **settings):
        self.database = str(database)
        self.port = free_port() if port is None else port
        self.program = program
        self.settings = {"rate_limits": "off", **settings}
        self.process = None
        self._lines = []

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that it has printed, in every run."""
        return "".join(self._lines)

    def start(self):
        """Return once it answers. It keeps its port from one run to the next."""
        earlier = len(self.log)
        self.process = subprocess.Popen(
            [*self.program, "serve"],
            env=environment(database=self.database, port=self.port, **self.settings),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self._reader = Thread(target=self._read, args=[self.process.stdout], daemon=True)
        self._reader.start()
        try:
            eventually(lambda: "Ctrl+C" in self.log[earlier:] or not self._reader.is_alive(), 60)
            serving = re.search(r"running at http://\S+:(\d+)", self.log[earlier:])
            assert serving, f"The server did not start:\n{self.log}"
        except BaseException:
            self.kill()
            raise
        self.port = int(serving[1])
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(PATIENCE)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self._reader.join()

    def restart(self):
        self.stop()
        self.start()

    def _read(self, output):
        with output:
            for line in output:
                self._lines.append(line)
