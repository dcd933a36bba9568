"""`facedown serve`: what it says, how it stops, and its sentences when it cannot start."""

import signal
import socket
import subprocess
import sys
from importlib.metadata import version

import ifaddr
import pytest

from facedown.cli import network
from facedown.cli import server as running
from facedown.settings import Settings
from tests.support.command import output, refusal, run
from tests.support.party import Party, call, hear
from tests.support.server import PATIENCE, Server, environment


@pytest.fixture(autouse=True)
def _own_database(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_DATABASE", str(tmp_path / "facedown.sqlite"))


def test_it_says_where_it_is_and_how_to_let_phones_in(server):
    assert f"running at {server.url}\n" in server.log
    assert server.database in server.log
    assert "--lan" in server.log
    assert "server" not in call("GET", f"{server.url}/healthz").headers


@pytest.mark.parametrize("way", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_with_sockets_open_and_leaves_one_whole_file(tmp_path, way):
    with Server(tmp_path / "facedown.sqlite") as server, Party.gather(server).live("Bo") as live:
        hear(live, bool)
        server.process.send_signal(way)
        assert server.process.wait(PATIENCE) == 0
    assert server.log.endswith("Press Ctrl+C to stop.\n")
    assert not (tmp_path / "facedown.sqlite-wal").exists()


@pytest.mark.parametrize("flags", [["--lan"], ["--host", "0.0.0.0"]])
def test_opened_to_the_network_it_gives_the_app_and_the_terminal_its_address(monkeypatch, flags):
    class Unopened(socket.socket):
        def __init__(self, host, port):
            super().__init__()
            self.getsockname = lambda: (host, port)

    wifi = ifaddr.Adapter("wlan0", "wlan0", [ifaddr.IP("192.168.1.9", 24, "wlan0")])
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [wifi])
    monkeypatch.setattr(network, "listen", Unopened)
    monkeypatch.setattr(running, "run", lambda settings, *rest: print(settings.lan_url, rest[-1]))
    said = output("serve", "--port", 8123, *flags)
    assert said.startswith("http://192.168.1.9:8123 Facedown is running at http://127.0.0.1:8123")
    assert "join at http://192.168.1.9:8123\n" in said
    assert "█" in said


def test_a_port_in_use_is_a_sentence(server):
    assert refusal("serve", "--port", server.port).startswith(f"Port {server.port} is in use.")


def test_a_second_server_on_one_file_is_pointed_to_postgresql(server):
    assert "use PostgreSQL" in refusal("serve", "--port", 0, "--database", server.database)


def test_a_database_that_cannot_be_written_is_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    place = tmp_path / "file" / "facedown.sqlite"
    assert f"{place} cannot be used" in refusal("serve", "--port", 0, "--database", place)


@pytest.mark.parametrize(
    ("name", "value"),
    [("PORT", "eighty"), ("PORT", "70000"), ("PUBLIC_URL", "example.org"), ("RATE_LIMITS", "some")],
)
def test_a_bad_setting_is_named(name, value):
    assert f"FACEDOWN_{name}" in refusal("serve", env={f"FACEDOWN_{name}": value})


@pytest.mark.parametrize("wrong", ["nginx", "10.0.0.1/8", "10.0.0.1 10.0.0.2", "*"])
def test_a_trusted_proxy_must_be_an_address_or_a_network(monkeypatch, wrong):
    monkeypatch.setattr(running, "run", lambda *_: None)
    said = refusal("serve", "--port", 0, env={"FACEDOWN_TRUSTED_PROXIES": f"::1,{wrong}"})
    assert said.startswith(f"“FACEDOWN_TRUSTED_PROXIES” holds “{wrong}”")


@pytest.mark.parametrize(("typed", "read"), [(" * ", "*"), ("::1, 10.0.0.0/8,", "::1,10.0.0.0/8")])
def test_spaces_among_trusted_proxies_do_not_matter(typed, read):
    assert Settings(trusted_proxies=typed).trusted_proxies == read


def test_a_missing_packs_folder_is_mentioned_only_if_it_was_asked_for(monkeypatch, tmp_path):
    monkeypatch.setattr(running, "run", lambda *_: None)
    asked, usual = (
        run("serve", "--port", 0, env={"FACEDOWN_PACKS": folder, "XDG_DATA_HOME": str(tmp_path)})
        for folder in (str(tmp_path / "typo"), None)
    )
    assert f"FACEDOWN_PACKS names {tmp_path / 'typo'}, but" in asked.stderr
    assert (asked.exit_code, usual.exit_code, usual.stderr) == (0, 0, "")


def test_host_and_lan_together_are_refused():
    assert "not both" in refusal("serve", "--lan", "--host", "127.0.0.1")


def test_it_knows_its_version():
    assert output("--version") == f"facedown {version('facedown')}\n"


def test_a_server_does_not_carry_what_only_other_commands_need(server):
    program = (
        "import sys, facedown.cli, facedown.cli.server, facedown.storage\n"
        "facedown.storage.open_store(sys.argv[1], serving=False).close()\n"
        "print(*{'alembic', 'asyncssh', 'psycopg', 'rich', 'wakepy'} & sys.modules.keys(), end='')"
    )
    command = [sys.executable, "-c", program, server.database]
    assert subprocess.check_output(command, env=environment(), text=True) == ""
