"""Rate limits, switched on. Each test comes through the trusted proxy from its own address."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest

from facedown.web import rates
from tests.support.api import Inside, Table, accepted, http, refusal

_addresses = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def limited(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("limited"), rate_limits=True) as server:
        yield server


@pytest.fixture
def table(limited):
    return Table(limited, "stack", "Bo", address=next(_addresses))


def guess(table, code="AAA-AAA-AAA", address=None):
    headers = {"X-Forwarded-For": address} if address else table.headers
    return http().get(f"{table.server.url}/api/tables/{code}", headers=headers)


def test_a_class_of_thirty_behind_one_address_can_play(limited):
    school, chance = next(_addresses), random.Random(1)
    with ExitStack() as stack:
        for _ in range(6):
            table = Table(limited, "stack", "Bo", "Cy", "Di", "Ed", address=school)
            for pupil in table.people:
                assert guess(table).status_code == 404  # everyone mistypes the code once
                assert table.spectator.page().status_code == 200
                stack.enter_context(pupil.live_page()).next()
                assert pupil.post(move="type=say", text="Here!").status_code == 303
                assert pupil.page("/story.md").status_code == 200
            table.play(chance)


def test_an_address_has_requests_enough_for_thirty_phones_that_poll_and_play():
    polls, moves, page_loads, files_a_page = 40, 30, 4, 25
    each = polls + 2 * moves + page_loads * files_a_page
    assert 30 * each <= rates.REQUESTS.limit.amount


@pytest.mark.parametrize(
    ("rate", "limit", "ask"),
    [
        (rates.REQUESTS, 12_000 - 2, lambda table: table.spectator.call("GET")),
        (rates.JOINS, 120 - 1, lambda table: table.knock(f"Guest {table.version}")),
        (rates.DOWNLOADS, 60, lambda table: table.host.page("/story.md")),
        (
            rates.TABLES,
            60 - 1,
            lambda table: http().post(
                table.server.url, data={"game": "stack", "name": "Cy"}, headers=table.headers
            ),
        ),
    ],
    ids=["requests", "seats", "downloads", "tables"],
)
def test_an_address_may_reach_each_rate_and_is_then_refused_alone(limited, table, rate, limit, ask):
    """Each limit is less what it took to gather the table."""
    for _ in range(limit - 1):
        limited.site.rates.spend(rate, table.headers["X-Forwarded-For"])
    assert not ask(table).is_error
    answer = ask(table)
    assert answer.status_code == 429
    assert f"Too many {rate.what}" in answer.text
    table.headers = {"X-Forwarded-For": next(_addresses)}
    assert not ask(table).is_error


def test_a_seat_may_make_240_moves_a_minute_by_any_way_and_slows_no_other(table):
    ann, bo = table.people
    with ann.live() as live:
        for id in range(240):
            live.move(str(id), "say", text="Again!")
        live.move("past", "say", text="Again!")
        assert live.answer("239")["type"] == "update"
        assert live.answer("past")["code"] == "too_fast"
    answer = ann.send("say", text="Again!")
    assert (refusal(answer), answer.headers["retry-after"]) == ((429, "too_fast"), "60")
    assert ann.post(move="type=say", text="Again!").status_code == 429
    bo.say("My turn.")


def test_after_forty_wrong_codes_a_right_one_looks_the_same_but_seats_play_on(table):
    with ThreadPoolExecutor(10) as pool:
        statuses = list(pool.map(lambda _: guess(table).status_code, range(45)))
    assert sorted(statuses) == [404] * 40 + [429] * 5
    assert guess(table, table.code).text == guess(table).text
    assert table.spectator.page().status_code == table.knock("Cy").status_code == 429
    with table.spectator.live() as live:
        assert (live.closing(), live.heard) == (4429, [])
    table.host.say("We are still here.")
    assert table.host.page().status_code == 200
    accepted(guess(table, table.code, next(_addresses)))


def test_an_ipv6_household_is_one_address(table):
    statuses = [guess(table, address=f"2001:db8::{n:x}").status_code for n in range(41)]
    assert statuses == [404] * 40 + [429]
    assert guess(table, address="2001:db8:1::1").status_code == 404


def test_an_address_that_a_proxy_garbled_is_still_served(table):
    accepted(guess(table, table.code, "not:an:address"))
