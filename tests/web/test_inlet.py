"""Visitors are known by the listener that they came to, and by nothing that they say."""

import asyncio
from types import SimpleNamespace

import pytest
from starlette.requests import HTTPConnection

from facedown.web import rates
from facedown.web.errors import TooFast
from facedown.web.inlet import Inlet

INLET, FRONT_DOOR = ("127.0.0.1", 40_000), ("127.0.0.1", 8000)


async def arrive(listener=INLET, public="https://a.test", **headers):
    """A request, as the app behind the inlet sees it."""

    async def app(*_):
        pass

    scope = {"type": "http", "scheme": "http", "server": listener, "client": ("127.0.0.1", 1)}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    await Inlet(SimpleNamespace(public_address=public), INLET, app)(scope, None, None)
    return HTTPConnection(scope)


@pytest.mark.parametrize("cookie", ["", "facedown_guest={:03x}", "facedown_guest=made-up-{}"])
def test_posing_as_new_guests_buys_only_so_many_guesses_and_costs_the_host_none(cookie):
    limits, most = rates.Rates(on=True), rates.GUESSES.limit.amount * rates.CROWD

    async def guess(times):
        for n in range(times):
            limits.spend(rates.GUESSES, rates.address(await arrive(cookie=cookie.format(n))))

    asyncio.run(guess(most))
    with pytest.raises(TooFast):
        asyncio.run(guess(1))
    assert limits.used_up(rates.GUESSES, rates.address(asyncio.run(arrive())))
    assert not limits.used_up(rates.GUESSES, rates.address(asyncio.run(arrive(FRONT_DOOR))))


def test_a_guest_who_is_past_their_own_limit_takes_no_more_from_the_others():
    limits = rates.Rates(on=True)
    for _ in range(rates.GUESSES.limit.amount):
        limits.spend(rates.GUESSES, f"{rates.GUEST}1")
    for _ in range(rates.GUESSES.limit.amount * rates.CROWD):
        with pytest.raises(TooFast):
            limits.spend(rates.GUESSES, f"{rates.GUEST}1")
    assert not limits.used_up(rates.GUESSES, f"{rates.GUEST}2")


@pytest.mark.parametrize(
    ("how", "scheme"),
    [
        ({}, "https"),
        ({"origin": "https://a.test"}, "https"),
        ({"origin": "http://a.test"}, "http"),
        ({"public": "http://a.test"}, "http"),
        ({"listener": FRONT_DOOR, "host": "a.test"}, "http"),
    ],
)
def test_the_scheme_is_the_one_that_the_browser_sees(how, scheme):
    assert asyncio.run(arrive(**how)).scope["scheme"] == scheme
