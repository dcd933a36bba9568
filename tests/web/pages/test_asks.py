"""“I was here”: getting a seat back on a new browser."""

import re
import time
from contextlib import ExitStack

import pytest

from facedown.tables.rules.people import asks
from tests.support.api import Inside, Table, refusal
from tests.support.command import output
from tests.support.pages import Browser
from tests.support.server import Server


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("asks")) as server:
        yield server


@pytest.fixture
def table(house):
    return Table(house, "stack", "Bo", "Cy")


def asking(table, name):
    return Browser(table.server.url).go(table.link).submit("/ask", was=name)


def number(asker):
    return re.search(r"your number (\d+)", asker.text)[1]


def put_to(person):
    """The ids of the asks on this person's page, by their numbers."""
    return dict(re.findall(r'<b>(\d+)</b>.*?name="grant" value="(\w+)"', person.page().text, re.S))


def answer(person, asker, how="grant"):
    assert person.post("/answer", **{how: put_to(person)[number(asker)]}).status_code == 303


def test_one_tap_gives_the_seat_back_ends_the_old_token_and_is_told_to_all(table):
    ann, bo, _ = table.people
    story, asker = table.story(), asking(table, "Bo")
    assert 'class="card' not in asker.reload().page.text
    assert asker.client.get(table.url).json()["view"]["hand"] == []
    assert table.story() == story
    hand, id = bo.view["hand"], put_to(ann)[number(asker)]
    for _ in range(2):
        assert ann.post("/answer", grant=id).status_code == 303
    assert asker.reload().seat == bo.seat
    assert asker.client.get(table.url).json()["view"]["hand"] == hand != []
    assert refusal(bo.call("GET")) == (401, "wrong_token")
    assert table.told().count("Bo is back on another browser, let in by Ann.") == 1


def test_two_askers_are_told_apart_and_only_the_one_let_in_gets_anything(table):
    ann, bo, _ = table.people
    refused, passed_over, real = (asking(table, "Bo") for _ in range(3))
    assert put_to(ann).keys() == {number(refused), number(passed_over), number(real)}
    assert len(put_to(ann)) == 3
    late = put_to(ann)[number(passed_over)]
    answer(ann, refused, "refuse")
    assert "said no" in refused.reload().text
    answer(ann, real)
    ann.post("/answer", grant=late)
    assert [each.go(table.link).seat for each in (refused, passed_over, real)] == [
        None,
        None,
        bo.seat,
    ]


@pytest.mark.parametrize(
    ("asked", "present", "able"),
    [
        ("Cy", "Ann Bo", "Ann Bo Cy"),
        ("Cy", "Ann", "Ann Bo Cy"),
        ("Cy", "Bo", "Ann Bo Cy"),
        ("Cy", "", "Ann Bo Cy Di"),
        ("Cy", "Cy", "Ann Bo Cy"),
        ("Bo", "", "Ann Bo Cy Di"),
        ("Bo", "Bo", "Bo"),
    ],
)
def test_who_may_answer_when_ann_narrates_and_bo_hosts(house, asked, present, able):
    table = Table(house, "stack", "Bo", "Cy", "Di")
    table.host.move("make_host", seat=table.people[1].seat)
    asking(table, asked)
    house.forget()
    with ExitStack() as stack:
        for person in table.people:
            if person.name in present:
                stack.enter_context(person.live()).next()
        assert [person.name for person in table.people if put_to(person)] == able.split()
        (id,) = put_to(table.people[1]).values()
        for person in (*table.people, table.spectator):
            if person.name not in able.split():
                assert person.post("/answer", grant=id).status_code in (401, 409)
        assert id not in table.people[1].page("/screen").text + table.spectator.page("?watch").text
        assert put_to(table.people[1])


def test_a_locked_table_names_nobody_and_still_lets_its_own_back(table):
    ann, bo, _ = table.people
    ann.move("lock", on=True)
    door = Browser(table.server.url).go(table.link)
    assert door.page.status_code == 401
    assert not re.search(r"\b(Ann|Bo|Cy|STACK)\b", door.text)
    assert "Nobody of that name" in door.submit("/ask", was="Bob").text
    assert 'value="Bob"' in door.page.text
    answer(ann, door.submit("/ask", was=" bo "))
    assert door.reload().seat == bo.seat


def test_a_bots_seat_cannot_be_asked_for_and_a_stand_in_gives_way(table):
    ann, bo, _ = table.people
    ann.move("pause")
    ann.move("stand_in", seat=bo.seat, on=True)
    ann.move("add_stand_in", role="player")
    assert asking(table, list(table.seats())[-1]).page.status_code == 409
    answer(ann, asking(table, "Bo"))
    assert not table.seats()["Bo"]["stand_in"]


def test_asking_again_adds_nothing_and_a_seat_takes_three_asks_at_a_time(table, monkeypatch):
    start, asker = table.version, Browser(table.server.url).go(table.link)
    form = asker.form("/ask", was="Bo")
    asker.send_and_hear_nothing(form)
    first = number(asker.send(form))
    assert number(asker.go(table.link).submit("/ask", was="Bo")) == first
    assert [asking(table, "Bo").page.status_code for _ in range(4)] == [200, 200, 409, 409]
    assert table.version == start + 3
    answer(table.host, asker, "refuse")
    assert "too often" in asking(table, "Bo").text
    assert number(asking(table, "Cy"))

    now = time.time
    monkeypatch.setattr(time, "time", lambda: now() + asks.COOLING)
    late = asking(table, "Bo")
    id = put_to(table.host)[number(late)]
    monkeypatch.setattr(time, "time", lambda: now() + asks.COOLING + 24 * 60 * 60)
    table.host.post("/answer", grant=id)
    assert "has ended" in late.reload().text
    assert put_to(table.host) == {}


def test_the_only_person_gets_back_in_by_the_terminal_and_nobody_else_does(house):
    table = Table(house)
    table.host.move("lock", on=True)
    stranger = asking(table, "Ann")
    assert f"facedown host-link {table.code}" in stranger.text
    port = house.url.rpartition(":")[2]
    printed = output("host-link", table.code.lower(), "--port", port, "--database", house.database)
    ann = Browser(house.url).go(printed.strip())
    assert number(stranger) in ann.text
    assert ann.submit("/ask", was="Ann").seat == table.host.seat
    assert "let in by whoever runs the server" in ann.text
    assert stranger.reload().seat is None


def test_the_terminals_link_works_in_a_browser_that_is_already_waiting(house):
    table = Table(house)
    ann = asking(table, "Ann")
    assert "Waiting for an answer" in ann.text
    ann.go(f"{house.site.host_key.link(house.url)}&table={table.code}")
    for page in (ann.text, ann.go(f"{table.link}/ask").text):
        assert "the seat is yours at once" in page
        assert not re.search("Wait for the answer|Someone says", page)
    assert ann.submit("/ask", was="Ann").seat == table.host.seat
    assert "Someone says" not in ann.text


@pytest.mark.slow
def test_an_ask_outlives_its_process_and_is_answered_in_another(postgres):
    database = postgres.database()
    with Server(database) as other:
        with Server(database) as first:
            table = Table(first, "stack", "Bo")
            asker = asking(table, "Bo")
        table.server = other
        answer(table.host, asker)
        assert asker.go(f"{table.link}/ask").seat == table.people[1].seat
