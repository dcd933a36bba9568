"""Everything that comes in has a limit, and everything cut off is let go."""

import json
import socket
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from facedown.web.connections import limits
from tests.support.api import http
from tests.support.party import Party, call, hear_version
from tests.support.server import PATIENCE, Server, eventually

IMPATIENT = Path(__file__).parents[2] / "support" / "impatient.py"
ROOM = 96
"""The connections that 256 open files are good for."""
GET = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
UPGRADE = (
    "GET {} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


@pytest.fixture(scope="module", params=["usual", "windows"])
def server(request, tmp_path_factory):
    program = (sys.executable, "-P", str(IMPATIENT), request.param)
    with Server(tmp_path_factory.mktemp("bounds") / "facedown.db", program=program) as server:
        yield server
    assert "Traceback" not in server.log


def dial(server, first=b""):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", server.port))
    line.sendall(first)
    return line


def rest(line):
    """All that the server says before it hangs up."""
    with line, line.makefile("rb") as answer:
        return answer.read()


def status(answer):
    return int(answer[9:12])


def open_sockets(server):
    found = 0
    for file in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(FileNotFoundError):
            found += str(file.readlink()).startswith("socket:")
    return found


def frame(payload, kind=0x81):
    return bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload


def deaf_watcher(server, party):
    line = dial(server, UPGRADE.format(f"/api/tables/{party.code}/live").encode())
    assert status(line.recv(1000)) == 101
    line.sendall(frame(b"{}"))
    return line


def test_a_request_past_a_limit_is_told_which(server):
    chunked = b"POST /api/tables HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n"
    for request, expected, words in [
        (b"GET /" + b"a" * limits.TARGET, 414, "8,192"),
        (GET + b"Cookie: " + b"a" * limits.HEADERS + b"\r\n\r\n", 431, "65,536"),
        (GET + b"Cookie: " + b"a" * 2_000_000, 431, "65,536"),
        (GET + b"A: b\r\n" * limits.HEADER_COUNT + b"\r\n", 431, "100"),
        (chunked + b"0\r\n" + b"Trailer: b\r\n" * 200, 431, "100"),
        ((GET + b"\r\n") * (limits.UNANSWERED + 1), 429, "16"),
        (b"\x16\x03\x01 is how TLS begins", 400, "not an HTTP request"),
    ]:
        answer = rest(dial(server, request))
        assert status(answer) == expected
        assert words in json.loads(answer.partition(b"\r\n\r\n")[2])["message"]


def test_the_limits_are_for_each_request_and_not_for_a_connection(server):
    request = GET + b"Cookie: " + b"a" * 60_000 + b"\r\n" + b"A: b\r\n" * 98 + b"\r\n"
    with dial(server) as line:
        for _ in range(limits.UNANSWERED + 4):
            line.sendall(request)
            answer = b""
            while not answer.endswith(b"}"):
                answer += line.recv(2000) or pytest.fail("It hung up.")
            assert status(answer) == 200


def test_a_browser_with_all_the_cookies_that_it_can_hold_gets_its_page_and_its_socket(server):
    party = Party.gather(server)
    others = [f"facedown-AAA-AAA-{n:03}={'.'.join(['t' * 24] * 13)}" for n in range(179)]
    cookies = {"Cookie": "; ".join([f"facedown-{party.code}={party.tokens['Bo']}", *others])}
    page = f"{server.url}/t/{party.code}"
    assert http().get(page, headers=cookies).status_code == 200
    live = f"{page.replace('http', 'ws')}/live"
    with connect(live, origin=server.url, additional_headers=cookies, proxy=None) as line:
        line.send(json.dumps({"since": 0}))
        assert line.recv(PATIENCE)


def test_whoever_is_slow_to_send_is_let_go(server):
    def post(path, kind, length=100):
        head = f"POST {path} HTTP/1.1\r\nHost: x\r\nContent-Type: application/{kind}\r\n"
        return f"{head}Content-Length: {length}\r\n\r\n".encode()

    party = Party.gather(server)
    slow = [
        dial(server, start)
        for start in (
            GET,
            UPGRADE.format("/t/AAA/live").encode()[:-2],
            post("/api/tables", "json"),
            post("/", "x-www-form-urlencoded"),
            post(f"/t/{party.code}/seats", "x-www-form-urlencoded"),
        )
    ]
    silent, blank = dial(server), dial(server, GET + b"\r\n")
    assert status(blank.recv(2000)) == 200
    blank.sendall(b"\r\n")
    assert [status(rest(line)) for line in slow] == [408] * len(slow)
    assert rest(silent) == b""
    assert b"HTTP" not in rest(blank)


@pytest.mark.parametrize(
    "server", ["usual", pytest.param("windows", marks=pytest.mark.slow)], indirect=True
)
def test_watchers_that_never_read_are_let_go_even_after_their_table_is_deleted(server):
    party = Party.gather(server)
    with ExitStack() as held:
        watchers = [held.enter_context(deaf_watcher(server, party)) for _ in range(3)]
        # The system buffers megabytes, and pings fill that much faster than a story does.
        for watcher in watchers:
            with suppress(ConnectionError):
                watcher.sendall(frame(b"p" * 125, kind=0x89) * 40_000)
        party.say("Ann", "Is anyone there?")
        assert call("DELETE", party.url, party.tokens["Ann"]).is_success
        ports = {f":{watcher.getsockname()[1]:04X} " for watcher in watchers}
        # Once reset, a connection is gone from the system at both ends.
        eventually(lambda: not any(port in Path("/proc/net/tcp").read_text() for port in ports))


def test_people_already_playing_go_on_when_the_server_is_full(server):
    party, crowded = Party.gather(server), Party.gather(server)
    with party.live("Bo") as playing, ExitStack() as held:
        hear_version(playing, party.version)
        for _ in range(int(ROOM * limits.SOCKETS_SHARE) - 1):
            held.enter_context(deaf_watcher(server, crowded))
        with pytest.raises(InvalidStatus, match="503"), party.live("Ann"):
            pass
        for _ in range(300):
            held.enter_context(dial(server))
        assert call("GET", f"{server.url}/healthz").status_code == 200
        assert open_sockets(server) < ROOM + 10
        version = party.move("Ann", {"type": "say", "text": "Still here."})["version"]
        hear_version(playing, version)
    assert server.log.count("This server is full") == 1


def test_assets_have_their_types_whatever_the_system_says(server):
    static = Path(limits.__file__).parents[1] / "static"
    kinds = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for suffix, kind in kinds.items():
        name = next(static.glob(f"*{suffix}")).name
        assert call("GET", f"{server.url}/static/{name}").headers["content-type"].startswith(kind)
