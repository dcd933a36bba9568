"""A table that has stalled offers the way on, on the page."""

import re
import time

import pytest

from facedown.tables.rules.people.absence import GRACE
from tests.support.api import Inside, Table


@pytest.mark.slow
def test_two_who_are_left_of_five_are_offered_the_way_on_and_tap_once_each(phone, tmp_path):
    with Inside(tmp_path, bot_pace=100) as server:
        server.port, skipped = int(server.url.rpartition(":")[2]), []
        server.lobby.clock = lambda: time.time() + sum(skipped)
        table = Table(server, "stack", "Di", "Ed")
        server.forget()
        bo, cy = (phone(server).join(table.code, name) for name in ("Bo", "Cy"))
        assert bo.control("Go on without").count() == 0
        skipped.append(GRACE)
        bo.sees("You become the host. 1 more must agree.")
        bo.tap("Go on without Ann, Di and Ed")
        bo.sees("needs 1 more of you to agree")
        cy.menu(re.compile("^People"))
        cy.sees("1 of 2 votes", "#menu")
        cy.tap("Close", "#menu")
        cy.tap("Bo becomes the host.")
        bo.sees("A bot stands in for Ann.")
        assert table.seats()["Bo"]["host"]
