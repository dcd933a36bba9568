"""Commands print links to where the server is. No server runs here, so no relay is called."""

import asyncio
from pathlib import Path
from types import SimpleNamespace

import pytest

from facedown.cli import server as running
from facedown.cli import sharing
from facedown.relay import Address, Relay
from facedown.relay.addresses import Life
from tests.support.command import output, run

SAVED = min(Path(__file__).parents[1].glob("samples/v1/**/stack*.json"))
GUESS = "http://127.0.0.1:8000"


@pytest.fixture(autouse=True)
def database(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_DATABASE", str(tmp_path / "facedown.sqlite"))


def addresses():
    """Those in the links of `load` and `host-link`."""
    loaded = output("load", SAVED).splitlines()[-1]
    return {loaded.partition("/t/")[0], output("host-link").partition("/host?")[0]}


def test_links_follow_the_running_servers_port_and_shared_address(monkeypatch):
    seen, ports = [], []

    def tunnel(relays, errand, announcer):
        async def keep_open():
            relay, address = Relay("relay.test"), Address("https://a.relay.test", Life.SHIFTING)
            announcer.opened(relay, address)
            seen.append(await asyncio.to_thread(addresses))
            announcer.dropped(relay, address, [])

        return SimpleNamespace(keep_open=keep_open)

    def serve(settings, store, listener, shared, greeting):
        ports.append(listener.getsockname()[1])
        seen.append(addresses())
        lobby = SimpleNamespace(observers=[])
        site = SimpleNamespace(move_to=lambda _: None, host_key=shared.host_key, lobby=lobby)
        asyncio.run(shared.run(site))
        seen.append(addresses())
        assert output("host-link", "--port", 9).startswith("http://127.0.0.1:9/host?")

    monkeypatch.setattr(running, "run", serve)
    monkeypatch.setattr(sharing, "Tunnel", tunnel)
    output("serve", "--port", 0, "--share", "--relay", "relay.test")
    here = {f"http://127.0.0.1:{ports[0]}"}
    assert seen == [here, {"https://a.relay.test"}, here]
    assert addresses() == {GUESS}


def test_with_no_server_running_they_say_how_to_get_other_links():
    for command in (["load", SAVED], ["host-link"]):
        assert "--public-url" in run(*command).stderr
        told = run(*command, "--public-url", "https://games.test")
        assert "https://games.test/" in told.stdout
        assert "--public-url" not in told.stderr
