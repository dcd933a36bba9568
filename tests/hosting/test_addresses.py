"""What a proxy passes on is believed and is not written down."""

import socket

import httpx
import pytest

from facedown.cli.network import trusted
from tests.support.api import http
from tests.support.nginx import nginx
from tests.support.server import PATIENCE, Server, free_port


def test_a_proxy_is_trusted_as_a_dual_stack_socket_sees_it(tmp_path):
    """Bound to this address a socket sees its peers as `--host ::` does, but only on loopback."""
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("Needs IPv6.")
    with Server(tmp_path / "facedown.db", host="::ffff:127.0.0.1") as server:
        form, proxied = {"game": "stack", "name": "Ann"}, {"X-Forwarded-Proto": "https"}
        opened = http().post(server.url, data=form, headers=proxied)
    assert "Secure" in opened.headers["set-cookie"]


def test_only_the_proxies_that_were_named_are_trusted():
    assert trusted("*") == "*"
    assert trusted("") == ""
    assert trusted("10.0.0.7,172.16.0.0/12,::1").split(",") == [
        *("10.0.0.7", "172.16.0.0/12", "::1"),
        *("::ffff:10.0.0.7/128", "::ffff:172.16.0.0/108"),
    ]


def test_nginx_logs_no_code_when_things_go_wrong_and_takes_a_browsers_cookies(tmp_path, capfd):
    port, nobody = free_port(), free_port()
    with (
        nginx(tmp_path, port, nobody) as tls,
        httpx.Client(
            base_url=f"https://127.0.0.1:{port}", verify=tls, trust_env=False, timeout=PATIENCE
        ) as browser,
    ):
        page = "/facedown/t/K7W-3QA-HDM"
        assert browser.get(page, headers={"Cookie": "a" * 60_000}).status_code == 502
        assert browser.get(page, headers={"Cookie": "a" * 70_000}).status_code == 400
        assert browser.get("/t/K7W-3QA-HDM").status_code == 404
    assert "K7W" not in capfd.readouterr().err + (tmp_path / "access.log").read_text()
