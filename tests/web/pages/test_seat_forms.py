"""Every form that makes or moves a seat is safe to send twice, and every page to reload."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Table, accepted, http
from tests.support.pages import Browser


def at_once(browser, form):
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda _: browser.client.post(form[0], data=form[1]), range(3)))
    assert [answer.status_code for answer in answers] == [200] * 3
    browser.page = answers[0]


def first_answer_lost(browser, form):
    browser.send_and_hear_nothing(form)
    browser.send(form)


def lost_with_no_cookie_yet(browser, form):
    browser.client.cookies.clear()
    first_answer_lost(browser, form)


twice = pytest.mark.parametrize("twice", [at_once, first_answer_lost])


@pytest.mark.parametrize("twice", [at_once, first_answer_lost, lost_with_no_cookie_yet])
def test_join_twice_gives_one_seat_and_this_browser_holds_it(server, twice):
    table = Table(server)
    ed = Browser(server.url).go(table.link)
    twice(ed, ed.form("/seats", name="Ed"))
    assert list(table.seats()) == ["Ann", "Ed"]
    assert ed.seat == table.seats()["Ed"]["seat"]


def test_whoever_reloads_the_invitation_after_a_lost_answer_is_already_in(server):
    table = Table(server)
    ed = Browser(server.url).go(table.link)
    ed.send_and_hear_nothing(ed.form("/seats", name="Ed"))
    assert ed.reload().seat == table.seats()["Ed"]["seat"]
    stranger = Browser(server.url).go(table.link).submit("/seats", name="Ed")
    assert "already called Ed" in stranger.text


@twice
def test_opening_twice_makes_one_table_and_adding_twice_one_seat(server, twice):
    ann = Browser(server.url).go("/")
    twice(ann, ann.form("/", name="Ann", game="stack"))
    code = ann.page.url.path.removeprefix("/t/")
    twice(ann, ann.form("/seats", name="Bo", beside=""))
    assert "I am Bo" in ann.text
    assert len(accepted(http().get(f"{server.url}/api/tables/{code}/seats"))["seats"]) == 2
    assert set(re.findall(r'href="/t/([\w-]+)', ann.go("/").page.text)) == {code}


@twice
def test_giving_up_a_seat_twice_never_loses_its_link(server, twice):
    table = Table(server, "stack", "Bo")
    bo = Browser(server.url).sit_as(table.people[1])
    twice(bo, bo.form("/link", seat=bo.seat))
    link = bo.link
    assert bo.go(table.link).seat is None
    assert bo.go(re.search(r'href="([^"]*given=\w+)"', bo.page.text)[1]).link == link
    friend = Browser(server.url).go(link).submit("/claim", token=link)
    assert friend.seat == table.people[1].seat
    assert table.told().count("Bo hands their seat to someone else.") == 1


def test_reloading_or_resending_a_handover_throws_nobody_out(server):
    table = Table(server, "stack", "Bo")
    ann, seat = Browser(server.url).sit_as(table.host), table.people[1].seat
    form = ann.form("/link", seat=seat)
    link = ann.send(form).link
    friend = Browser(server.url).go(link).submit("/claim", token=link)
    assert ann.reload().link == ann.send(form).link == link
    assert friend.reload().seat == seat
    onward = friend.submit("/link", seat=seat).link
    assert "changed hands since" in ann.send(form).text
    assert Browser(server.url).go(onward).submit("/claim", token=onward).seat == seat


@pytest.mark.parametrize("pasted", ["{}", " {}\n", "Here you go: <{}>."])
def test_a_personal_link_works_in_place_of_a_code_and_a_dead_one_says_so(server, pasted):
    table = Table(server, "stack", "Bo")
    ann, bo = table.people
    ann.move("lock", on=True)
    pasted = pasted.format(f"{table.link}/claim#{bo.token}")
    new = Browser(server.url).go("/join", code=pasted).reload()
    token = re.search(r'name="token" value="([^"]+)"', new.page.text)[1]
    assert new.submit("/claim", token=token).seat == bo.seat
    accepted(ann.call("POST", f"/seats/{bo.seat}/token"), 201)
    assert "no longer works" in new.go("/join", code=pasted).text
    assert "no longer works" in new.submit("/claim", token=pasted).text
    assert "not a whole personal link" in new.submit("/claim", token=bo.token[:-2]).text


def test_deleting_twice_ends_at_home(server):
    ann = Browser(server.url).sit_as(Table(server).host)
    form = ann.form("/delete")
    assert ann.send(form).page.url.path == ann.send(form).page.url.path == "/"
