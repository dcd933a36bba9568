"""`facedown serve --share`, as its host, their friends and a stranger meet it."""

import json
import re
import socket
import ssl
from contextlib import contextmanager
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from facedown.web.rates import GUESSES
from tests.support.relay import SrvUs
from tests.support.server import PATIENCE, eventually
from tests.support.sharing import shared

OPENING = {"game": "stack", "name": "Ann"}


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with SrvUs(tmp_path_factory.mktemp("relay")) as relay:
        yield relay


@pytest.fixture(scope="module")
def server(tmp_path_factory, relay):
    with shared(tmp_path_factory.mktemp("shared"), relay, rate_limits="on") as server:
        yield server


@pytest.fixture
def host(server):
    with httpx.Client(
        base_url=server.url, headers={"origin": server.url}, verify=False, timeout=PATIENCE
    ) as host:
        host.get(server.host_link)
        yield host


@pytest.fixture
def guest(relay, server):
    with relay.visitor(server.address) as guest:
        guest.headers["origin"] = server.address
        yield guest


def open_table(client):
    return client.post("/", data=OPENING).headers["location"]


@contextmanager
def page_socket(client, table, **headers):
    address = urlsplit(str(client.base_url))
    headers = {
        "origin": client.headers["origin"],
        "cookie": "; ".join(map("=".join, client.cookies.items())),
    } | headers
    trusting = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    trusting.check_hostname, trusting.verify_mode = False, ssl.CERT_NONE
    with connect(
        f"{address.scheme.replace('http', 'ws')}://{address.netloc}{table}/live",
        sock=socket.create_connection(("127.0.0.1", address.port)),
        ssl=trusting if address.scheme == "https" else None,
        additional_headers=headers,
        open_timeout=PATIENCE,
    ) as live:
        live.send('{"since": 0}')
        yield live


def next_invitation(live):
    while "invite" not in (regions := json.loads(live.recv(PATIENCE))["regions"]):
        pass
    return re.search(r'class="link">(.*?)\?k=', regions["invite"])[1]


def test_the_terminal_says_where_who_can_see_and_for_how_long(server, relay):
    assert re.search(r"join at https://\w{26}\.relay\.test:\d+\n\S*█", server.log)
    assert "This address will last" in server.log
    assert f"passes through {relay.name}, whose operator can read it" in server.log


def test_without_the_terminals_link_nobody_opens_a_table_whatever_they_claim(server, guest):
    posing = {"host": "localhost", "origin": "http://localhost", "x-forwarded-for": "127.0.0.1"}
    for headers in ({}, posing, {"authorization": "Bearer guess"}):
        refusal = guest.post("/api/tables", json=OPENING, headers=headers)
        assert (refusal.status_code, refusal.json()["code"]) == (403, "no_host_key")
        for form in (OPENING, {"solo": "stack"}):
            assert guest.post("/", data=form, headers=headers).status_code == 403
    for key in ("", "é", server.key[:-1]):
        assert "Copy it again" in guest.get("/host", params={"key": key}).text
    home = guest.get("/").text
    assert ("Ask them for their" in home, "Find it" in home) == (True, True)
    assert "Open the table" not in home


def test_the_key_opens_tables_from_another_device_and_for_a_program(server, guest):
    bearer = {"authorization": f"Bearer {server.key}"}
    assert guest.post("/api/tables", json=OPENING, headers=bearer).status_code == 201
    answer = guest.get(re.search(r"another device: (\S+)", server.log)[1])
    assert answer.headers["location"] == "/"
    assert "Open the table" in guest.get("/").text
    assert open_table(guest).startswith("/t/")


def test_the_host_on_localhost_and_a_guest_each_get_what_is_right_for_them(server, host, guest):
    table = open_table(host)
    guest.post(f"{table}/seats", data={"name": "Bo"})
    for client, secure in ((host, False), (guest, True)):
        page = client.get(table)
        assert f">{server.address}{table}?k=" in page.text
        assert ("Secure" in page.headers["set-cookie"]) is secure
        assert server.key not in page.text
        with page_socket(client, table) as live:
            assert next_invitation(live) == server.address + table
        neighbour = {"origin": "https://neighbour.relay.test"}
        assert client.post(table, data={"move": "type=pause"}, headers=neighbour).status_code == 403
        with pytest.raises(InvalidStatus), page_socket(client, table, **neighbour):
            pass


def test_a_dropped_line_is_said_and_mended(server, relay, host, guest):
    table = open_table(host)
    relay.cut()
    eventually(lambda: f"Back in touch with {relay.name}, at the same address." in server.log)
    assert f"The line to {relay.name} dropped." in server.log
    assert guest.get(table).status_code == 200


def test_each_guest_has_their_own_limits_and_no_forged_header_buys_more(server, relay, host, guest):
    table, allowed = open_table(host), GUESSES.limit.amount

    def guess(n):
        forged = {"x-forwarded-for": f"10.0.0.{n}"}
        return guest.get("/api/tables/AAA-AAA-AAA", headers=forged).status_code

    assert [guess(n) for n in range(allowed + 5)] == [404] * allowed + [429] * 5
    assert guest.get(table).status_code == 429
    key = re.search(r"\?k=\w+", host.get(table).text)[0]
    assert guest.get(table + key).status_code == 200
    assert guest.get(f"{table}/update?screen&since=0").status_code == 200
    assert guest.post(f"{table}/seats", data={"name": "Cy"}).status_code == 303
    with relay.visitor(server.address) as friend:
        # Its own number, since one drawn by chance is the guesser's once in 4,096 times.
        friend.cookies["facedown_guest"] = f"{int(guest.cookies['facedown_guest'], 16) ^ 1:03x}"
        joined = friend.post(f"{table}/seats", data={"name": "Bo"})
        assert joined.status_code == 303
