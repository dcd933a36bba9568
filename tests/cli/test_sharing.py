"""What `--share` says in the terminal. No server runs here, so no relay is called."""

import re
from types import SimpleNamespace

import pytest
import segno

from facedown.cli import server as running
from facedown.cli.banner import qr_code
from facedown.cli.sharing import Announcer
from facedown.keys import Keys
from facedown.relay import Address, Relay, Trouble
from facedown.relay.addresses import Life
from facedown.web.host_key import HostKey
from tests.support.command import output, refusal, run

RELAY = Relay("relay.test")
SHARE = ("serve", "--port", 0, "--share", "--relay", "relay.test")


@pytest.fixture(autouse=True)
def keys(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_DATABASE", str(tmp_path / "facedown.sqlite"))
    monkeypatch.setattr(running, "run", lambda *given: print(given[-1]))
    return Keys(str(tmp_path / "facedown.sqlite"))


@pytest.fixture
def addresses():
    return []


@pytest.fixture
def announcer(keys, addresses):
    return Announcer(SimpleNamespace(move_to=addresses.append, host_key=HostKey(keys)))


def test_the_hosts_link_is_the_same_at_every_start(keys):
    links = {re.search(r"/host\?key=(\S+)", output(*SHARE))[1] for _ in range(2)}
    assert links == {keys.host_key()}


def test_naming_a_relay_shares_nothing():
    assert "Add --share" in refusal("serve", "--relay", "relay.test")
    assert "Only this computer" in output("serve", "--port", 0, env={"FACEDOWN_RELAY": "a.test"})


def test_what_cannot_be_shared_is_a_sentence(keys):
    assert "“a b” is not a relay" in refusal(*SHARE[:-1], "a b")
    assert "an address already" in refusal(
        *SHARE[:-2], env={"FACEDOWN_PUBLIC_URL": "http://a.test"}
    )
    keys.folder.touch()
    assert f"cannot be kept in {keys.folder}" in refusal(*SHARE)
    keys.folder.unlink()
    keys.keep("ssh-key", lambda: "damaged")
    assert "ssh-key is not an SSH key" in refusal(*SHARE)


def test_each_postgresql_database_has_keys_of_its_own():
    assert Keys("postgresql://h/one").folder != Keys("postgresql://h/two").folder


def test_a_refusal_is_quoted_once_however_often_it_is_made(announcer, capsys):
    for _ in range(3):
        announcer.failed(Trouble(RELAY, "refused to open a tunnel.", ["Confirm your e-mail."]))
        announcer.stranded()
    said = capsys.readouterr().out
    assert said.count("  | Confirm your e-mail.\n") == said.count("still serves here") == 1
    assert said.endswith("Press Ctrl+C to stop.\n")


def test_an_address_that_will_not_last_is_said_so_and_withdrawn_when_its_line_drops(
    announcer, addresses, capsys
):
    old, new = Address("https://old.test", Life.SHIFTING), Address("http://new.test", Life.SHIFTING)
    announcer.opened(RELAY, old)
    assert "will not last" in capsys.readouterr().out
    announcer.dropped(RELAY, old, [])
    announcer.opened(RELAY, new)
    assert re.search("(?s)address has changed.*new.test.*not encrypted", capsys.readouterr().out)
    assert addresses == [old.url, None, new.url]


def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours():
    address, dark = "https://abc.relay.test", []
    for line in qr_code(address).splitlines():
        white_on_black = re.fullmatch(r"\x1b\[38;5;231m\x1b\[48;5;16m([ ▀▄█]+)\x1b\[0m", line)[1]
        dark += [tuple(each in inked for each in white_on_black) for inked in (" ▄", " ▀")]
    wanted = list(segno.make_qr(address).matrix_iter(border=2))
    assert dark[: len(wanted)] == wanted


def test_a_start_mentions_the_latest_rescued_copy_unless_that_is_what_it_serves(tmp_path):
    assert "rescued" not in run("serve", "--port", 0).stderr
    earlier, latest = (tmp_path / f"rescued-2026010{day}-120000.sqlite" for day in (1, 2))
    earlier.touch()
    assert "rescued" not in run("serve", "--port", 0, "--database", earlier).stderr
    latest.touch()
    assert f"rename {latest.name} to facedown.sqlite" in run("serve", "--port", 0).stderr
