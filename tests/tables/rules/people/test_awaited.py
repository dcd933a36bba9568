"""The table says whom it is waiting for, narrators included."""

import pytest

from tests.support.api import Table


def awaited(table):
    """By the API, which every page must agree with."""
    names = {name for name, seat in table.seats().items() if seat["awaited"]}
    for person in table.people:
        page = person.page().text
        assert ("<title>Your move" in page) == ("data-due " in page) == (person.name in names)
    return names


def answer(person):
    while due := [offer for offer in person.look()["offers"] if offer["due"]]:
        person.move(**due[0]["move"])


@pytest.mark.parametrize(("game", "call"), [("stack", "call_action"), ("destiny", "challenge")])
def test_the_narrator_is_awaited_between_contests_and_after_a_proposal(server, game, call):
    table = Table(server, game, "Bo", "Cy")
    ann, bo, cy = table.people
    assert awaited(table) == {"Bo", "Cy"}
    answer(bo), answer(cy)
    assert awaited(table) == {"Ann"}
    ann.move(**ann.offer(call))
    assert awaited(table) == {"Bo"}
    proposed = cy.move("propose", text="I try the window.")
    assert awaited(table) == {"Ann", "Bo"}
    assert proposed["view"]["waiting_on"] == [bo.seat]
    ann.move("dismiss", player=cy.seat)
    answer(bo)
    assert awaited(table) == {"Ann"}


def test_a_pause_a_bot_and_the_end_await_nobody(server):
    table = Table(server, "adventure", "Bo")
    ann, bo = table.people
    assert awaited(table) == {"Bo"}
    ann.move("pause")
    assert awaited(table) == set()
    bo.move("stand_in", seat=bo.seat, on=True)
    ann.move("resume")
    assert not table.seats()["Bo"]["awaited"]
    ann.move("end")
    assert awaited(table) == set()
