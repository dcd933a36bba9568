"""The tunnel, against stand-ins for each relay. No test here names a public one to it."""

import asyncio
import stat
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from queue import SimpleQueue
from threading import Thread

import asyncssh
import pytest

from facedown.keys import Keys
from facedown.relay import Errand, Identity, Tunnel
from facedown.relay.relays import KNOWN, Relay
from tests.support.relay import LocalhostRun, OpenSsh, Sish, SrvUs
from tests.support.server import PATIENCE, eventually

HELLO = b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\nConnection: close\r\n\r\nhello"


class Heard:
    def __init__(self):
        self._news = SimpleQueue()

    def __getattr__(self, kind):
        return lambda *details: self._news.put((kind, *details))

    def next(self, kind, skipping=()):
        while (news := self._news.get(timeout=PATIENCE))[0] in skipping:
            pass
        assert news[0] == kind, news
        return news[1:]

    def address(self):
        return self.next("opened", skipping=("dropped", "failed", "stranded"))[1]


def at(stand_in):
    """The stand-in, spoken to as we speak to what it stands in for."""
    known = {SrvUs: KNOWN[0], LocalhostRun: KNOWN[1]}.get(type(stand_in), Relay(""))
    return replace(known, host="127.0.0.1", port=stand_in.ssh_port)


@pytest.fixture
def start(tmp_path):
    with ExitStack() as running:
        yield lambda kind: running.enter_context(kind(tmp_path))


@pytest.fixture
def keys(tmp_path):
    return Keys(str(tmp_path / "facedown.sqlite"))


@contextmanager
def tunnel(keys, *relays, **how):
    heard, ready = Heard(), SimpleQueue()

    async def answer(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(HELLO)
        writer.close()

    async def run():
        ready.put((asyncio.get_running_loop(), asyncio.current_task()))
        async with await asyncio.start_server(answer, "127.0.0.1") as web:
            errand = Errand(Identity(keys), web.sockets[0].getsockname(), **how)
            named = [each if isinstance(each, Relay) else at(each) for each in relays]
            with suppress(asyncio.CancelledError):
                await Tunnel(named, errand, heard, pauses=[0.01]).keep_open()
            await asyncio.sleep(0.01)

    thread = Thread(target=asyncio.run, args=[run()])
    thread.start()
    loop, task = ready.get()
    try:
        yield heard
    finally:
        loop.call_soon_threadsafe(task.cancel)
        thread.join()


def visit(relay, address):
    with relay.visitor(address.url) as visitor:
        return visitor.get("/").text


@pytest.mark.parametrize("by_name", [True, False], ids=["known", "someone's own"])
@pytest.mark.parametrize(("kind", "lasts"), [(SrvUs, True), (LocalhostRun, False), (Sish, False)])
def test_each_relay_gives_an_https_address_that_leads_here(start, keys, kind, lasts, by_name):
    relay = start(kind)
    with tunnel(keys, relay if by_name else Relay("127.0.0.1", relay.ssh_port)) as heard:
        _, address = heard.next("opened")
        assert (address.encrypted, address.lasts, visit(relay, address)) == (True, lasts, "hello")
    eventually(lambda: not relay.tunnels)


def test_a_relay_with_no_tls_gives_an_address_that_is_known_to_be_plain(start, keys):
    relay = start(Sish)
    relay.schemes = ["http"]
    with tunnel(keys, relay) as heard:
        assert heard.address().url.startswith("http://")


def test_plain_openssh_serves_the_address_that_it_is_given(start, keys):
    relay = start(OpenSsh)
    given = f"https://games.relay.test:{relay.web_port}"
    with tunnel(keys, relay, given=given) as heard:
        _, address = heard.next("opened")
        assert (address.url, visit(relay, address)) == (given, "hello")


def test_a_relay_that_prints_no_address_is_given_up(start, keys):
    relay = start(Sish)
    relay.schemes = []
    with tunnel(keys, relay, patience=0.5) as heard:
        eventually(lambda: "FACEDOWN_PUBLIC_URL" in str(heard.next("failed", ["stranded"])[0]))


def test_the_lasting_relay_is_preferred_and_its_address_is_the_same_another_day(start, keys):
    first, second = start(SrvUs), start(LocalhostRun)
    with tunnel(keys, first, second) as today:
        address = today.address()
    with tunnel(keys, first, second) as tomorrow:
        assert tomorrow.address() == address
    with tunnel(Keys(f"{keys.folder}-other"), first, second) as another_database:
        assert another_database.address() != address
    assert (first.callers[0].user, second.callers) == ("nomatch", [])
    assert stat.S_IMODE((keys.folder / "ssh-key").stat().st_mode) == 0o600


def test_a_refusal_is_quoted_harmlessly_and_the_next_relay_is_tried(start, keys):
    first, second = start(SrvUs), start(LocalhostRun)
    first.refusal = "\x1b[2J\x1b[31mConfirm your e-mail first.\x07\r\n"
    with tunnel(keys, first, second) as heard:
        (trouble,) = heard.next("failed")
        assert str(trouble) == f"{first.name} refused to open a tunnel."
        assert trouble.words[-1] == "Confirm your e-mail first."
        assert visit(second, heard.address()) == "hello"


def test_a_relay_that_wants_a_known_key_is_told_where_ours_is(start, keys):
    relay = start(Sish)
    relay.turns_keys_away = True
    with tunnel(keys, relay) as heard:
        file = str(heard.next("failed")[0]).rpartition(" ")[2]
    assert asyncssh.read_public_key(file) == relay.callers[0].key


def test_with_no_relay_in_reach_it_says_so_and_goes_on_trying(start, keys):
    relay = start(SrvUs)
    relay.down = True
    with tunnel(keys, relay) as heard:
        assert str(heard.next("failed")[0]) == f"{relay.name} hung up."
        heard.next("stranded")
        relay.down = False
        assert visit(relay, heard.address()) == "hello"


def test_a_changed_host_key_is_refused_until_its_file_is_deleted(start, keys):
    relay = start(SrvUs)
    with tunnel(keys, relay) as heard:
        heard.address()
    relay.change_keys(asyncssh.generate_private_key("ecdsa-sha2-nistp256"))
    with tunnel(keys, relay) as heard:
        said = str(heard.next("failed")[0])
        assert f"a different key from last time ({relay.host_keys[0].get_fingerprint()})" in said
        assert [caller.key for caller in relay.callers[1:] if caller.key] == []
        (keys.folder / said.rpartition(" ")[2]).unlink()
        heard.address()
    relay.change_keys(asyncssh.generate_private_key("ssh-ed25519"), *relay.host_keys)
    with tunnel(keys, relay) as heard:
        heard.next("opened")  # A further kind of key is no change.


@pytest.mark.parametrize("mishap", ["cut", "go_silent"])
def test_a_dropped_or_dead_line_comes_back_at_the_same_address(start, keys, mishap):
    relay = start(SrvUs)
    with tunnel(keys, relay, pulse=0.15) as heard:
        address = heard.address()
        getattr(relay, mishap)()
        heard.next("dropped")
        assert heard.address() == address
        assert visit(relay, address) == "hello"


def test_a_lasting_address_is_given_up_only_if_its_relay_alone_is_away(start, keys):
    first, second = start(SrvUs), start(LocalhostRun)
    with tunnel(keys, first, second) as heard:
        address = heard.address()
        first.down = second.down = True
        first.cut()
        heard.next("stranded", skipping=["dropped", "failed"])
        # The network comes back between our try of the one and our try of the other.
        second.greet = lambda _: setattr(first, "down", False)
        second.down = False
        assert heard.address() == address
        del second.greet
        first.down = True
        first.cut()
        assert visit(second, heard.address()) == "hello"


def test_an_address_that_changes_while_connected_is_followed(start, keys):
    relay = start(LocalhostRun)
    with tunnel(keys, relay) as heard:
        old = heard.address()
        relay.change_address()
        _, new = heard.next("opened")
        assert (visit(relay, old), visit(relay, new), len(relay.callers)) == ("", "hello", 1)


def test_a_logged_request_that_looks_like_an_address_is_not_followed(start, keys):
    relay = start(Sish)
    with tunnel(keys, relay) as heard:
        address = heard.address()
        relay.say("GET /\nHTTPS: https://a.test\na tunneled with tls termination, https://a.test\n")
        relay.say("Connection deadline reached. Closing connection.\r\n")
        relay.do(relay.callers[-1].connection.close)
        _, last, words = heard.next("dropped")
    assert last == address
    assert "Connection deadline reached. Closing connection." in words
