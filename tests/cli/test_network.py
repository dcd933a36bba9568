"""The choice of address for phones, and what is printed about it."""

import pytest
import segno
from click import unstyle
from ifaddr import IP, Adapter

from facedown.cli.banner import banner
from facedown.cli.network import urls

HERE = "http://127.0.0.1:8000"


def adapters(addresses):
    return [
        Adapter(name, name, [IP(address, 24, name), IP(("fe80::1", 0, 1), 64, name)])
        for name, address in {"lo": "127.0.0.1", **addresses}.items()
    ]


@pytest.mark.parametrize(
    ("addresses", "best"),
    [
        ({"docker0": "172.17.0.1", "virbr0": "192.168.122.1", "wlp3s0": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.8.0.2", "bridge100": "192.168.64.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        ({"VirtualBox Host-Only": "192.168.56.1", "Wi-Fi 6": "192.168.178.9"}, "192.168.178.9"),
        ({"eth0": "203.0.113.5", "eth1": "169.254.1.1", "wlan0": "192.168.1.9"}, "192.168.1.9"),
        ({"tailscale0": "100.64.0.3"}, "100.64.0.3"),
    ],
)
def test_phones_are_given_the_home_network_before_any_other(addresses, best):
    here, for_phones = urls("0.0.0.0", 8000, adapters(addresses))
    assert (here, for_phones[0]) == (HERE, f"http://{best}:8000")


def test_phones_are_given_only_an_address_that_is_listened_on():
    home = adapters({"wlan0": "192.168.1.9", "eth0": "10.0.0.7"})
    assert urls("127.0.0.1", 8000, home) == (HERE, None)
    assert urls("::1", 8000, home) == ("http://[::1]:8000", None)
    assert urls("10.0.0.7", 80, home) == ("http://10.0.0.7:80", ["http://10.0.0.7:80"])
    assert urls("0.0.0.0", 8000, adapters({"eth0": "169.254.1.1"})) == (HERE, [])


def test_the_banner_draws_the_best_address_as_a_qr_code():
    best, other = "http://192.168.1.9:8000", "http://10.0.0.7:8000"
    said = banner(HERE, "games.sqlite", public=None, lan=[best, other])
    assert f"can join at {best}" in said
    assert f"try {other}" in said
    drawn = [line for line in unstyle(said).splitlines() if "█" in line or "▀" in line]
    dark = [[letter in half for letter in line] for line in drawn for half in (" ▄", " ▀")]
    modules = [list(map(bool, row)) for row in segno.make_qr(best).matrix_iter(border=2)]
    assert dark[: len(modules)] == modules


@pytest.mark.parametrize(
    ("public", "lan", "advice"),
    [
        (None, None, "Start again with --lan"),
        (None, [], "on no network"),
        ("https://example.org/play", ["http://10.0.0.7:8000"], "join at https://example.org/play"),
    ],
)
def test_the_banner_says_how_to_let_people_in(public, lan, advice):
    assert advice in banner(HERE, "games.sqlite", public=public, lan=lan)
