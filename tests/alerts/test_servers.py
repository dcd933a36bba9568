"""Real processes: a kill, a changed address, and two that share a database."""

import subprocess
import sys

import pytest

from tests.support.alerts import subscribe
from tests.support.api import Person, Table
from tests.support.server import Server, eventually


def test_an_alert_outlives_a_kill_and_links_to_where_the_server_is_now(tmp_path, ntfy):
    with Server(tmp_path / "facedown.db", alert_hosts=ntfy.host, alert_delay=0) as server:
        table = Table(server, "stack", "Bo")
        subscribe(table.host, ntfy.address())
        ntfy.wait_for(1)
        ntfy.awake.clear()
        table.people[1].say("@Ann")
        eventually(lambda: len(ntfy.calls) == 2)
        server.kill()
        ntfy.awake.set()
        server.settings["public_url"] = "https://moved.example/sub"
        server.start()
        message = ntfy.wait_for(2)
    assert message["message"] == "Ann, Bo has mentioned you."
    assert message["click"] == f"https://moved.example/sub/t/{table.code}"
    ntfy.reset()


@pytest.mark.slow
def test_two_processes_send_each_alert_once_and_know_who_is_at_the_other(postgres, ntfy):
    database, settings = postgres.database(), {"alert_hosts": ntfy.host, "alert_delay": 0}
    with Server(database, **settings) as one, Server(database, **settings) as other:
        table = Table(one, "stack", *(f"P{n}" for n in range(8)))
        ann, here, *away = table.people
        with here.live() as live:
            live.next()
            table.server = other
            eventually(lambda: table.seats()[here.name]["present"])
            for person in (here, *away):
                table.server = one if table.server is other else other
                subscribe(Person(table, token=person.token), ntfy.address())
            ntfy.wait_for(1 + 2 * len(away))
            for person in (here, *away):
                table.server = one if table.server is other else other
                ann.move("nudge", seat=person.seat)
            ntfy.wait_for(1 + 3 * len(away))
            assert sum(text.startswith(here.name) for text in ntfy.texts) == 1  # the trial
        ntfy.wait_for(2 + 3 * len(away))
    assert ntfy.texts[-1] == f"{here.name}, it is your move."
    assert len(set(ntfy.texts)) == len(ntfy.texts) == 2 + 3 * len(away)
    ntfy.reset()


def test_the_libraries_that_send_are_not_loaded_at_start():
    program = "import sys, facedown.web.app; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "facedown.alerts.delivery" in loaded
    assert {"httpx", "http_ece", "py_vapid", "cryptography"}.isdisjoint(loaded)
