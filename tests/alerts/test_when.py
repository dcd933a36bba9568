"""When someone is told, and when not. In STACK a newcomer is awaited until they place a card."""

import re
import time

import pytest
from sqlalchemy import event

from facedown import languages
from facedown.engine.words import _, plainly
from facedown.tables.rules.people import nudges
from tests.support.alerts import subscribe
from tests.support.api import Table, http, refusal
from tests.support.pages import Browser
from tests.support.server import eventually

TRIAL = "Bo, alerts are on. This is how you will hear of your move."
TURN = "Bo, it is your move."
NAMED = "Bo, Ann has mentioned you."
NUDGED = "Bo, you have a nudge from Ann."
ASKED = "Bo, someone is asking for a seat back, and you can answer."


@pytest.fixture
def table(site, ntfy):
    """Bo has placed and has asked for alerts, and the table waits for Ann."""
    table = Table(site, "stack", "Bo")
    bo = table.people[1]
    bo.move(**bo.offer("place"))
    subscribe(bo, ntfy.address())
    site.settle()
    assert ntfy.texts == [TRIAL]
    ntfy.reset()
    return table


@pytest.fixture
def heard(site, ntfy):
    def heard():
        site.settle()
        return ntfy.texts

    return heard


def call(table):
    table.host.move("call_resist", players=[table.people[1].seat])


def come_back(person):
    person.page()


def test_one_alert_names_the_table_and_links_to_it_and_holds_nothing_else(table, ntfy, heard):
    table.host.move("call_resist", players=[table.people[1].seat], text="The roof falls in.")
    assert heard() == [TURN]
    (message,) = ntfy.got
    title = f"STACK, table {table.code}"
    del message["topic"]
    assert message == {"title": title, "message": TURN, "click": table.link}


def test_there_is_no_second_until_they_have_been_back(table, heard):
    ann, bo = table.people
    ann.say("@bo, are you there?")
    assert heard() == [NAMED]
    ann.say("@Bo!")
    call(table)
    assert heard() == [NAMED]
    come_back(bo)
    ann.say("Well, @Bo?")
    assert heard() == [NAMED, NAMED]


def test_a_nudge_gets_through_all_the_same_but_once_a_day(table, heard, monkeypatch):
    ann, bo = table.people
    call(table)
    assert heard() == [TURN]
    ann.move("nudge", seat=bo.seat)
    assert heard() == [TURN, NUDGED]
    assert "Ann nudges Bo." in table.told()
    again = table.join("Cy").send("nudge", seat=bo.seat)
    assert refusal(again) == (409, "nudged_already")
    assert "in 24 hours" in again.text
    monkeypatch.setattr(nudges, "BETWEEN_NUDGES", 0)
    ann.move("nudge", seat=bo.seat)
    assert heard() == [TURN, NUDGED, NUDGED]


def test_the_menu_offers_a_nudge_for_each_other_person_who_is_away(table):
    ann, bo = table.people
    for person, other in ((ann, bo), (bo, ann)):
        assert re.findall(r"type=nudge&amp;seat=([\w-]+)", person.page().text) == [other.seat]
    with bo.live() as live:
        live.next()
        assert "type=nudge" not in ann.page().text + table.spectator.page("?watch").text


def test_stopping_is_confirmed_for_as_long_as_it_is_true(table, ntfy):
    bo = table.people[1]
    onward = bo.post("/alerts", stop="").headers["location"].partition(table.code)[2]
    assert "Alerts are off." in bo.page(onward).text
    subscribe(bo, ntfy.address())
    assert "Alerts are off." not in bo.page(onward).text


def ask_for(table, name):
    Browser(table.server.url).go(table.link).submit("/ask", was=name)


def test_however_many_ask_for_a_seat_back_there_is_one_alert(table, heard):
    for name in ("Ann", "Ann", "Bo"):
        ask_for(table, name)
        assert heard() == [ASKED]


def test_an_ask_alerts_nobody_who_may_not_answer_it_or_has_seen_it(table, heard):
    ann, bo = table.people
    with ann.live() as live:
        live.next()
        ask_for(table, "Ann")
        assert heard() == []
    with bo.live() as live:
        live.next()
        ask_for(table, "Ann")
    assert heard() == []


def test_only_another_person_can_be_nudged(table):
    ann, bo = table.people
    ann.move("stand_in", seat=bo.seat, on=True)
    for seat in (ann.seat, bo.seat, "nobody"):
        assert refusal(ann.send("nudge", seat=seat)) == (409, "wrong_seat")


def test_someone_who_is_here_is_told_only_if_they_leave_without_answering(site, table, ntfy, heard):
    ann, bo = table.people
    with bo.live() as live:
        live.next()
        call(table)
        ann.say("@Bo")
        began = time.time()
        eventually(lambda: began + 0.1 < site.rows("recipients")[0].resting < began + 5)
        assert ntfy.got == []
    assert heard() == [TURN]


def test_a_tab_left_open_behind_others_is_away_only_for_those_who_get_alerts(table, heard):
    ann, bo = table.people
    with bo.live_page() as page, ann.live_page() as anns:
        for each in (page, anns):
            each.connection.send("hidden")
            each.drain()
        assert [seat["present"] for seat in table.seats().values()] == [True, False]
        page.reach(ann.say("@Bo"))
        assert heard() == [NAMED]
        bo.page("/update?since=0&hidden")
        ann.say("@Bo")
        assert heard() == [NAMED]
        for state in ("shown", "hidden"):
            page.connection.send(state)
        page.drain()
        call(table)
        assert heard() == [NAMED, TURN]


@pytest.mark.parametrize("then", ["answered", "paused", "undone", "given to a bot"])
def test_there_is_none_once_the_table_no_longer_waits(site, table, heard, then):
    ann, bo = table.people
    with bo.live() as live:
        live.next()
        call(table)
        if then == "answered":
            while due := [offer for offer in bo.game_offers() if offer["due"]]:
                bo.move(**due[0]["move"])
        elif then == "given to a bot":
            ann.move("stand_in", seat=bo.seat, on=True)
        else:
            ann.move({"paused": "pause", "undone": "undo"}[then])
    assert heard() == []


def test_a_mention_that_was_seen_or_is_ones_own_sends_nothing(table, heard):
    ann, bo = table.people
    with bo.live() as live:
        live.next()
        live.reach(ann.say("@Bo, look at this."))
    bo.say("@Bo is me.")
    assert heard() == []


def test_a_whisper_alerts_nobody_since_a_channel_may_be_shared(table, heard):
    ann, bo = table.people
    for to in (ann, bo):
        ann.move("say", text="@Bo, look at this.", to=[to.seat])
    assert heard() == []


def test_a_mention_that_waits_goes_with_its_line(table, site):
    ann, bo = table.people
    with bo.live() as live:  # someone who is present is not told yet
        live.next()
        ann.move("remove_line", entry=ann.say("@Bo, look at this."))
        assert site.rows("alerts") == []


def test_resuming_undoing_and_redoing_can_each_make_it_ones_move(table, heard):
    ann, bo = table.people
    with bo.live() as live:
        live.next()
        call(table)
        ann.move("pause")
    assert heard() == []
    ann.move("resume")
    assert heard() == [TURN]
    ann.move("withdraw", player=bo.seat)
    come_back(bo)
    ann.move("undo")
    assert heard() == [TURN, TURN]
    ann.move("undo")
    come_back(bo)
    ann.move("redo")
    assert heard() == [TURN, TURN, TURN]


def test_the_narrator_is_told_too(site, ntfy, heard):
    table = Table(site, "stack", "Bo")
    subscribe(table.host, ntfy.address())
    assert len(heard()) == 1
    table.people[1].move(**table.people[1].offer("place"))
    assert heard()[1:] == ["Ann, it is your move."]


@pytest.mark.parametrize("end", ["stop", "leave", "removal", "handover", "deletion"])
def test_an_address_is_forgotten_with_its_seat(site, table, heard, end):
    ann, bo = table.people
    ends = {
        "stop": lambda: bo.call("DELETE", "/alert"),
        "leave": lambda: bo.send("leave"),
        "removal": lambda: ann.send("remove_seat", seat=bo.seat),
        "handover": lambda: ann.call("POST", f"/seats/{bo.seat}/token"),
        "deletion": lambda: ann.call("DELETE"),
    }
    assert ends[end]().is_success
    assert site.rows("recipients") == []
    ann.send("say", text="@Bo")
    assert heard() == []


def test_a_move_where_nobody_has_asked_is_still_one_statement(site, ntfy):
    table, statements = Table(site, "stack", "Bo"), []
    subscribe(table.host, ntfy.address())
    table.host.call("DELETE", "/alert")
    site.settle()

    def note(connection, cursor, statement, *_):
        statements.append(statement.split()[:3])

    event.listen(site.store._db, "before_cursor_execute", note)
    table.people[1].move(**table.people[1].offer("place"))
    table.people[1].say("@Ann")
    event.remove(site.store._db, "before_cursor_execute", note)
    assert [each for each in statements if "log" in each] == [["INSERT", "INTO", "log"]] * 2
    assert not any("alerts" in each for each in statements)


def test_alerts_come_in_the_language_that_was_last_chosen(site, table, heard):
    headers = table.people[1].cookie | {"Origin": site.url}
    http().post(f"{site.url}/language", data={"language": "ja"}, headers=headers)
    call(table)
    assert heard() == [plainly(_("{who}, it is your move.", who="Bo"), None, languages.find("ja"))]
    assert heard() != [TURN]
