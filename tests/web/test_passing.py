"""A hand reaches only its owner's eyes: devices that are passed round, and the shared screen."""

import random
import re
from html import unescape

import httpx
import pytest

from tests.support.api import Table

COVER = "Who has the device?"


class Device:
    """A browser with no script, which remembers every page that it has been on."""

    def __init__(self, client, table, *people):
        self.client, self.table, self.history = client, table, []
        for person in people:
            self.post("/claim", token=person.token)

    def get(self, path=""):
        return self._note(self.client.get(self.table.link + path))

    def post(self, path, **fields):
        return self._note(self.client.post(self.table.link + path, data=fields))

    def _note(self, response):
        self.history.append(str(response.url).removeprefix(self.table.link))
        return response.text


@pytest.fixture
def client(server):
    headers = {"Origin": server.url, "Accept": "text/html"}
    with httpx.Client(headers=headers, follow_redirects=True, trust_env=False) as client:
        yield client


@pytest.fixture
def table(server):
    return Table(server, "stack", "Bo", "Cy")


def seat_on_show(page):
    return re.search(r'data-seat="([^"]*)"', page)[1]


def test_no_page_in_the_history_opens_for_a_later_holder(client, table):
    ann, bo, cy = table.people
    lines = {person: person.say(f"I am {person.name}.") for person in (ann, bo)}
    device, chance = Device(client, table, ann, bo), random.Random(1)
    own_pages = {ann: set(), bo: set()}
    for holder in (ann, bo, ann, bo):
        assert seat_on_show(device.post("/hand", seat=holder.seat)) == holder.seat
        for path in ("", "/link", "/alerts", f"/lines/{lines[holder]}"):
            assert COVER not in device.get(f"{path}?seat={holder.seat}")
            own_pages[holder].add(device.history[-1])
        if holder is ann:
            assert "/claim#" in device.post(f"/link?seat={ann.seat}", seat=cy.seat)
            own_pages[ann].add(device.history[-1])
        for path in sorted(own_pages[holder]):
            device.post("/hand", seat=(bo if holder is ann else ann).seat)
            if chance.random() < 0.5:
                device.get()
            assert COVER in device.get(path), path


def test_an_open_page_is_shut_out_once_its_hand_is_covered(client, table):
    _ann, bo, cy = table.people
    device, update = Device(client, table, bo, cy), f"{table.link}/update?since=0&seat={bo.seat}"
    device.post("/hand", seat=bo.seat)
    assert client.get(update).status_code == 200
    device.get()
    assert client.get(update).status_code == 401
    device.post(f"?seat={bo.seat}", move="type=say", text="Not from Bo.")
    assert table.lines() == []


def test_only_a_seat_that_the_device_holds_can_be_asked_for(client, table):
    ann, bo, cy = table.people
    assert COVER in Device(client, table, bo, cy).post("/hand", seat=ann.seat)


def test_when_one_of_two_leaves_the_other_hand_stays_covered_until_asked_for(client, table):
    _ann, bo, cy = table.people
    device = Device(client, table, bo, cy)
    device.post("/hand", seat=bo.seat)
    assert COVER in device.post(f"?seat={bo.seat}", move="type=leave")
    assert COVER in device.get()
    assert seat_on_show(device.post("/hand", seat=cy.seat)) == cy.seat
    assert seat_on_show(device.get()) == cy.seat


def test_the_cover_pauses_and_resumes_and_a_second_tap_changes_nothing(client, table):
    device = Device(client, table, *table.people[1:])
    for _tap in range(2):
        page = device.post("/pause")
        assert "Someone has paused the game" in page
        assert "Go on with the game" in unescape(page)
    for _tap in range(2):
        page = device.post("/pause", resume="")
        assert "Someone has paused the game</h2>" not in page
        assert COVER in page


def test_a_watcher_cannot_pause(client, table):
    assert client.post(f"{table.link}/pause").status_code == 401


def test_a_shared_screen_is_nobodys_presence(table):
    _ann, bo, cy = table.people
    table.host.move("stand_in", seat=cy.seat, on=True)
    assert bo.page("/screen").is_success
    assert bo.page("/update?screen&since=0").is_success
    with bo.live_page(query="?screen") as screen:
        screen.next()
        screen.connection.send("shown")
        screen.drain()
        assert not table.seats()["Bo"]["present"]
    with bo.live_page() as page:
        page.next()
        assert table.seats()["Bo"]["present"]


def test_a_lock_shuts_out_only_a_screen_whose_browser_has_no_seat(table):
    table.host.move("lock", on=True)
    assert 'class="screen"' in table.host.page("/screen").text
    locked = table.spectator.page("/screen")
    assert locked.status_code == 401
    assert 'http-equiv="refresh"' in locked.text
