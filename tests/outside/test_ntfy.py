"""The real ntfy server, on loopback. conda-forge has it, as `ntfy`."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.support.api import Table, http
from tests.support.server import Server, eventually, free_port

pytestmark = pytest.mark.skipif(not shutil.which("ntfy"), reason="ntfy is not on the PATH")


@contextmanager
def ntfy(folder, port, *flags):
    # A file of its own, so that no setting of this machine's sends anything on to ntfy.sh.
    (config := folder / "ntfy.yml").write_text(f"listen-http: 127.0.0.1:{port}\n")

    def answers():
        with suppress(httpx.TransportError):
            return http().get(f"http://127.0.0.1:{port}/v1/health").is_success

    command = [shutil.which("ntfy"), "serve", "--config", config, *flags]
    with subprocess.Popen(command, env={}, stderr=subprocess.DEVNULL) as process:
        try:
            eventually(answers)
            yield
        finally:
            process.kill()


def messages(topic):
    lines = http().get(f"{topic}/json", params={"poll": 1}).text.splitlines()
    return [json.loads(line) for line in lines]


def test_one_tap_makes_a_topic_whose_alerts_arrive_even_after_an_outage(tmp_path):
    port = free_port()
    url = f"http://127.0.0.1:{port}"
    with Server(tmp_path / "facedown.db", ntfy_url=url, alert_delay=0) as server:
        table = Table(server, "stack", "🦊 نور", host="さくら")
        with ntfy(tmp_path, port):
            table.host.post("/alerts", kind="ntfy")
            topic = re.search(rf"{url}/facedown-\w+", table.host.page("/alerts").text)[0]
            (trial,) = eventually(lambda: messages(topic))
        assert trial["message"].startswith("さくら, alerts are on.")
        assert (trial["title"], trial["click"]) == (f"STACK, table {table.code}", table.link)

        table.people[1].say("@さくら")
        eventually(lambda: "will be tried again" in server.log)
        with ntfy(tmp_path, port):
            (alert,) = eventually(lambda: messages(topic))
        assert alert["message"] == "さくら, 🦊 نور has mentioned you."
    assert topic.rpartition("/")[2] not in server.log


def test_a_server_that_wants_a_login_is_a_dead_address(tmp_path):
    port = free_port()
    closed = "--auth-file", tmp_path / "users.db", "--auth-default-access", "deny-all"
    with (
        ntfy(tmp_path, port, *closed),
        Server(tmp_path / "facedown.db", ntfy_url=f"http://127.0.0.1:{port}") as server,
    ):
        ann = Table(server).host
        ann.post("/alerts", kind="ntfy")
        eventually(lambda: "Your alerts have stopped" in ann.page().text)
    assert "status 403" in server.log
