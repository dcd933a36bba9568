"""People steer a bot narrator: its ways on, its length and its pace."""

import asyncio

import pytest

from facedown.alerts.posting import along_with
from facedown.bots import waits
from facedown.engine.frozen import replace
from facedown.engine.improv.scene import Step
from facedown.games import GAMES
from facedown.games.stack.moves import SetPremise
from facedown.tables.events import WaysOffered
from tests.support.api import Inside, Table, http, refusal, seated_by
from tests.support.server import eventually

WAYS = ("The docks", "The <manor>")


def forking(scene):
    """A narrator that opens, asks the way, says where that led, and stops."""
    if scene.view.role != "gm":
        return None
    match scene.notes.get("at"):
        case None:
            return Step(move=SetPremise(title="Fog"), notes={"at": "opened"})
        case "opened":
            return Step(say="Which way?", ways=WAYS, notes={"at": "asked"})
        case "asked":
            return Step(say=f"{WAYS[scene.chosen]}, {scene.length}.", notes={"at": "there"})
    assert scene.chosen is None
    return None


FORKING = {
    "stack": replace(GAMES["stack"], improv=replace(GAMES["stack"].improv, stand_in=forking))
}


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    with Inside(tmp_path_factory.mktemp("quick"), games={**GAMES, **FORKING}) as server:
        yield server


@pytest.fixture(scope="module")
def slow(tmp_path_factory):
    with Inside(
        tmp_path_factory.mktemp("slow"), games={**GAMES, **FORKING}, bot_pace=100
    ) as server:
        yield server


def narrated(server, **opening):
    table = Table(server, role="player", **opening)
    table.host.move("add_stand_in", role="gm")
    table.join("Bo")
    return table


def at_the_fork(server, **opening):
    table = narrated(server, **opening)
    eventually(lambda: table.host.look()["ways"])
    return table


def standing_lines(table):
    return [entry["text"] for entry in table.story() if entry["text"] and not entry["undone"]]


def test_the_first_tap_chooses_for_everyone_and_is_told(quick):
    table = at_the_fork(quick, length="long")
    ann, bo = table.people
    assert table.spectator.look()["ways"] == list(WAYS)
    offers = [offer for offer in bo.look()["offers"] if offer["move"]["type"] == "choose_way"]
    assert [(offer["outcome"]["label"], offer["due"]) for offer in offers] == [
        (way, True) for way in WAYS
    ]
    assert "The &lt;manor&gt;" in ann.page().text
    assert refusal(bo.send("choose_way", way=2)) == (409, "no_such_way")
    bo.move(**offers[1]["move"])
    assert refusal(ann.send(**offers[0]["move"])) == (409, "stale")
    eventually(lambda: table.lines()[-1] == "The <manor>, long.")
    assert "Bo chooses: The <manor>" in table.told()
    assert "chooses" in ann.page("/story.md").text


@pytest.mark.slow
def test_every_person_is_awaited_at_a_fork_and_it_outlasts_a_reload(quick):
    table = at_the_fork(quick)
    while placings := [o for o in table.host.look()["offers"] if o["move"]["type"] == "place"]:
        table.host.move(**placings[0]["move"])
    quick.forget()
    assert [seat["awaited"] for seat in table.seats().values()] == [True, False, True]
    table.host.move(**table.host.offer("choose_way"))
    assert not table.seats()["Ann"]["awaited"]


def test_someone_away_is_alerted_to_a_fork(slow):
    table = Table(slow, role="player")
    table.host.move(**table.host.offer("place"))
    table.host.move("add_stand_in", role="gm")
    live = slow.lobby.tables[table.code]
    draft = live.draft()
    draft.room = replace(draft.room, alerts=frozenset([table.host.seat]))
    assert not list(along_with(live, draft))
    draft.emit(WaysOffered(seat=table.seats()["Narrator"]["seat"], ways=WAYS))
    assert len(list(along_with(live, draft))) == 1


def test_undo_takes_back_a_choice_and_its_telling_and_redo_restores_them(quick):
    table = at_the_fork(quick)
    ann = table.host
    first = ann.offer("choose_way")
    ann.move(**first)
    eventually(lambda: len(table.lines()) == 2)
    assert ann.move("undo")["view"]["title"] == "Fog"
    assert standing_lines(table) == ["Which way?"]
    assert refusal(ann.send(**first)) == (409, "stale")
    assert ann.move("redo")["ways"] == []
    assert standing_lines(table) == ["Which way?", "The docks, usual."]
    ann.move("undo")
    quick.forget()
    ann.move("choose_way", way=1)
    eventually(lambda: standing_lines(table) == ["Which way?", "The <manor>, usual."])
    assert refusal(ann.send("redo")) == (409, "nothing_to_redo")


@pytest.mark.slow
def test_chance_chooses_when_only_bots_play(quick):
    table = at_the_fork(quick)
    for person in table.people:
        person.move("stand_in", seat=person.seat, on=True)
    eventually(lambda: len(table.lines()) == 2)
    assert table.told()[-1].startswith("Chance chooses: The ")


def test_chance_chooses_in_the_end_when_nobody_does(quick, monkeypatch):
    monkeypatch.setattr(waits, "_LEAST_CHOOSING", 0.05)
    table = narrated(quick)
    eventually(lambda: len(table.lines()) == 2)
    assert table.told()[-1].startswith("Chance chooses: The ")


@pytest.mark.slow
def test_a_fork_goes_with_the_bot_that_offered_it(quick):
    table = at_the_fork(quick)
    assert table.host.move("remove_seat", seat=table.seats()["Narrator"]["seat"])["ways"] == []


def test_a_tap_skips_one_wait_however_often_it_arrives_and_is_not_stored(slow):
    table = narrated(slow)
    version = table.version
    for person in (*table.people, table.host):
        person.move("skip_wait", prompt=str(version))
    eventually(lambda: table.host.view["title"] == "Fog")
    table.host.move("skip_wait", prompt=str(version))
    slow.run(asyncio.sleep(0.05))
    assert table.version == version + 1


def test_a_wait_for_people_to_act_is_skipped_only_by_all_of_them(slow):
    table = narrated(slow)
    ann, bo = table.people
    bo.look()
    live, step = slow.lobby.tables[table.code], Step(say="Too late.", patient=True)
    live.hurried_by = frozenset([ann.seat])
    assert waits.pause(live, replace(step, patient=False), 1) == 0 < waits.pause(live, step, 1)
    live.hurried_by |= {bo.seat}
    assert waits.pause(live, step, 1) == 0


def test_the_host_changes_the_length_and_the_narrator_hears_of_it(quick):
    table = at_the_fork(quick)
    ann, bo = table.people
    assert refusal(bo.send("choose_length", length="long")) == (409, "not_narrator")
    assert refusal(ann.send("choose_length", length="epic")) == (422, "malformed")
    assert ann.move("choose_length", length="short")["length"] == "short"
    ann.move("choose_way", way=0)
    eventually(lambda: table.lines()[-1] == "The docks, short.")


def test_a_journeys_length_is_its_pack_which_can_change_until_it_begins(slow):
    table = Table(slow)
    ann = seated_by(table, http().post(slow.url, data={"solo": "adventure", "length": "short"}))
    assert ann.view["cards_left"] == 16
    assert ann.move("choose_length", length="long")["view"]["cards_left"] == 52
    slow.forget()
    assert ann.move(**ann.offer("begin"))["length"] == "long"
    assert refusal(ann.send("choose_length", length="short")) == (409, "too_late")
