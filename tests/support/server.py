"""A real `facedown serve`, in a process of its own and on loopback."""

import os
import re
import socket
import subprocess
import sys
import time
from threading import Thread

FACEDOWN = (sys.executable, "-m", "facedown")


def environment(**settings):
    """This process's environment, with these as its only settings for Facedown."""
    others = {name: value for name, value in os.environ.items() if not name.startswith("FACEDOWN_")}
    ours = {f"FACEDOWN_{name.upper()}": str(value) for name, value in settings.items()}
    return {**others, **ours, "PYTHONUTF8": "1"}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(check, seconds=20):
    """The first true answer of `check`. The time is a bound on a hang, not a measure of speed."""
    deadline = time.monotonic() + seconds
    while not (answer := check()):
        assert time.monotonic() < deadline, f"Still not so after {seconds} seconds."
        time.sleep(0.02)
    return answer


class Server:
    """`with Server(path, bot_pace=0.02) as server:` sets FACEDOWN_BOT_PACE, and so on."""

    def __init__(self, database, *, port=0, **settings):
        self.database = str(database)
        self.port = port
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
            [*FACEDOWN, "serve"],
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
            self.process.wait(20)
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
