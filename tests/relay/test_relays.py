"""Naming a relay, and reading what it prints. Nothing here connects to anything."""

import pytest

from facedown.relay import Errand, Relay, choose
from facedown.relay.addresses import address_in, words_in
from facedown.relay.line import Line


def test_the_relay_whose_address_lasts_comes_first():
    assert list(map(str, choose(None))) == ["srv.us", "localhost.run"]


@pytest.mark.parametrize(
    ("typed", "relay"),
    [
        (" SRV.us ", Relay("srv.us", user="nomatch", forward=1)),
        ("ann@srv.us:22", Relay("srv.us", user="ann", forward=1)),
        ("localhost.run", Relay("localhost.run", user="nokey", command="--output json")),
        ("relay.test", Relay("relay.test")),
        ("ssh://ann@relay.test:2222/", Relay("relay.test", 2222, "ann")),
        ("[::1]:2222", Relay("::1", 2222)),
    ],
)
def test_a_named_relay_is_the_only_one(typed, relay):
    assert choose(typed) == (relay,)


@pytest.mark.parametrize("typed", ["", "ann@", "a b", "a:0", "a:70000", "a:ssh", "https://a.test"])
def test_what_is_not_a_relay_is_refused_and_no_other_is_put_in_its_place(typed):
    with pytest.raises(ValueError, match="is not a relay"):
        choose(typed)


def test_of_several_addresses_the_one_made_from_the_key_is_taken():
    line = "1: https://abc.relay.test/, https://ann.gh.relay.test/\r"
    assert address_in(line).url == "https://abc.relay.test"


@pytest.mark.parametrize(
    "line",
    [
        "https://relay.test",
        " * Support: https://relay.test",
        "HTTPS: https://relay.test/<script>",
        '{"event": "authn", "address": "relay.test"}',
        '{"event": "tcpip-forward", "address": "relay.test", "status": "error"}',
        '{"event": "tcpip-forward", "address": "relay.test", "type": "closed"}',
        '{"event": "tcpip-forward", "address": ["a"]}',
        pytest.param("[" * 10_000, id="nested"),
    ],
)
def test_other_links_are_not_the_address(line):
    assert address_in(line) is None


@pytest.mark.parametrize(
    ("relay", "lines", "taken"),
    [
        ("relay.test", ["Welcome!", " https://XYZ.relay.test/\r", "https://help.test"], "xyz"),
        ("relay.test", ["http://xyz.relay.test", "https://xyz.relay.test"], "xyz"),
        ("relay.test", ["https://help.test", "HTTPS: https://abc.relay.test"], "abc"),
        ("relay.test", ["HTTP: https://abc.relay.test", "https://help.test"], "abc"),
        ("relay.test", ["https://relay.test/docs", "See https://help.test"], None),
        ("localhost.run", ["https://help.test"], None),
    ],
)
def test_ones_own_relay_may_print_a_bare_address_but_a_known_shape_wins(relay, lines, taken):
    line = Line(Relay(relay), Errand(identity=None, inlet=("127.0.0.1", 0)))
    for each in lines:
        line._hear(each)
    assert (line._address and line._address.url) == (taken and f"https://{taken}.relay.test")


def test_an_event_is_quoted_by_its_message():
    assert words_in('{"message": "Too many tunnels.\\r\\n\\r\\nWait."}') == [
        "Too many tunnels.",
        "Wait.",
    ]
