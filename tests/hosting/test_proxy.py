"""Under a sub-path, behind a real nginx with TLS."""

import json
import re
import sys
from html import unescape
from itertools import count
from urllib.parse import urljoin

import httpx
import pytest
from websockets.sync.client import connect

from facedown.web import rates
from facedown.web.render import markup
from tests.support.nginx import nginx
from tests.support.party import hear
from tests.support.pictures import plain
from tests.support.server import PATIENCE, Server, free_port

STRIPPING = {"proxy_pass http://facedown;": "proxy_pass http://facedown/;"}
_strangers = (f"127.0.0.{number}" for number in count(10))


class Site:
    def __init__(self, origin, tls, folder):
        self.origin, self.tls, self.folder = origin, tls, folder
        self.url = f"{origin}/facedown"

    def browser(self, address="127.0.0.1"):
        return httpx.Client(
            transport=httpx.HTTPTransport(verify=self.tls, local_address=address),
            headers={"Origin": self.origin},
            follow_redirects=True,
            trust_env=False,
            timeout=PATIENCE,
        )


@pytest.fixture(scope="module")
def behind(tmp_path_factory):
    port = free_port()
    settings = {"public_url": f"https://127.0.0.1:{port}/facedown/", "rate_limits": "on"}
    with Server(tmp_path_factory.mktemp("behind") / "facedown.sqlite", **settings) as server:
        yield server, port


@pytest.fixture(scope="module", params=[{}, STRIPPING], ids=["as given", "sub-path stripped"])
def site(request, behind, tmp_path_factory):
    (server, port), folder = behind, tmp_path_factory.mktemp("nginx")
    with nginx(folder, port, server.port, request.param) as tls:
        yield Site(f"https://127.0.0.1:{port}", tls, folder)


@pytest.fixture
def host(site):
    with site.browser() as browser:
        yield browser


@pytest.fixture
def page(site, host):
    """The host's page at a new table."""
    return host.post(f"{site.url}/", data={"game": "stack", "name": "Ann"}).raise_for_status()


def test_redirects_and_the_cookie_stay_under_the_sub_path(site, host, page):
    assert re.fullmatch(rf"{site.url}/t/[\w-]+", str(page.url))
    cookie = page.history[0].headers["set-cookie"].split("; ")
    assert {"Secure", "HttpOnly", "Path=/facedown"} <= set(cookie)
    code = page.url.path.rpartition("/")[2]
    assert host.get(f"{site.url}/join", params={"code": code.lower()}).url == page.url
    assert code in host.get(site.url).raise_for_status().text


def test_the_invitation_its_qr_code_and_a_personal_link_carry_the_public_address(site, host, page):
    invitation = re.search(rf">({page.url}\?k=\w+)<", page.text)[1]
    assert markup.qr_code(invitation, "QR code of the link") in page.text
    assert f"{page.url}/claim#" in host.get(f"{page.url}/link").text
    with site.browser() as friend:
        assert friend.post(f"{page.url}/seats", data={"name": "Bonny"}).url == page.url
    assert "Bonny" in host.get(page.url).text


def test_every_link_form_and_asset_is_under_the_sub_path_and_is_there(site, host, page):
    seen, waiting = set(), [str(page.url), f"{site.url}/"]
    while waiting:
        if (url := waiting.pop()) in seen:
            continue
        seen.add(url)
        text = host.get(url).raise_for_status().text
        found = re.findall(r'\b(href|src|action|from)[= ]"([^"#]+)', text)
        for kind, target in found if not url.endswith(".html") else ():
            target = urljoin(url, unescape(target)).partition("?")[0]
            assert target.startswith(f"{site.url}/"), f"{url} points outside the site."
            if kind != "action":
                waiting.append(target)
    assert {"css", "js"} <= {url.rpartition(".")[2] for url in seen}


def test_the_pages_socket_passes_through(site, host, page):
    with connect(
        f"{str(page.url).replace('https', 'wss')}/live",
        ssl=site.tls,
        proxy=None,
        origin=site.origin,
        additional_headers={"Cookie": page.request.headers["cookie"]},
    ) as socket:
        socket.send(json.dumps({"since": 0}))
        form = [["type", "say"], ["text", "Through the proxy."]]
        socket.send(json.dumps({"type": "move", "id": "1", "move": form}))
        hear(socket, lambda message: "Through the proxy." in str(message))
    assert "Through the proxy." in host.get(page.url).text
    assert "/t/" not in (site.folder / "access.log").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="Needs a second loopback address.")
def test_people_behind_the_proxy_are_limited_by_their_own_addresses(site, host):
    wrong = f"{site.url}/api/tables/AAA-AAA-AAA"
    with site.browser(next(_strangers)) as mistyping:
        for _ in range(rates.GUESSES.limit.amount):
            mistyping.get(wrong)
        assert mistyping.get(wrong).status_code == 429
        assert mistyping.get(wrong, headers={"X-Forwarded-For": "127.0.0.3"}).status_code == 429
    assert host.get(wrong).status_code == 404


@pytest.mark.slow
def test_a_picture_of_many_megabytes_passes_and_is_shown_under_the_sub_path(site, host, page):
    file = {"form.file": ("map.png", plain() + bytes(5_000_000))}
    page = host.post(page.url, data={"move": "type=say"}, files=file).raise_for_status()
    address = re.search(r'<img src="(/facedown/t/[^"]+)"', page.text)[1]
    assert host.get(site.origin + address).headers["content-type"] == "image/webp"
