"""Seats, tokens, names and hosts."""

import math
import random
import re

import pytest

from facedown.games import GAMES
from facedown.tables import audience
from facedown.tables.codes import ALPHABET
from tests.support.api import Inside, Person, Table, accepted, refusal, seated_by


@pytest.fixture
def table(server):
    return Table(server, "stack", "Bo", "Cy", "Di")


def test_a_code_has_forty_bits_and_no_characters_that_look_alike(table):
    letters = table.code.replace("-", "")
    assert set(letters) <= set(ALPHABET)
    assert len(letters) * math.log2(len(set(ALPHABET))) >= 40
    for alike in ("0OQD", "1IL", "2Z", "5S", "6G", "8B", "UV"):
        assert len(set(alike) & set(ALPHABET) - {"Q"}) <= 1, alike


def test_tokens_are_long_and_are_stored_only_as_hashes(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        stored = repr(server.run(server.store.read(table.code)))
    for person in table.people:
        assert len(person.token) * 6 >= 128
        assert person.seat in stored
        assert person.token not in stored


def test_only_the_host_can_run_the_table(table):
    _, bo, cy, _ = table.people
    for answer in (
        bo.send("remove_seat", seat=cy.seat),
        bo.send("make_host", seat=bo.seat),
        bo.send("lock", on=True),
        bo.send("stand_in", seat=cy.seat, on=True),
        bo.send("add_stand_in", role="player"),
        bo.send("show_odds", on=True),
        bo.call("POST", f"/seats/{cy.seat}/token"),
        bo.call("DELETE"),
    ):
        assert refusal(answer) == (409, "not_host")
    assert refusal(table.spectator.call("DELETE")) == (401, "wrong_token")


def test_someone_removed_loses_their_token_and_sockets_and_all_are_told(table):
    ann, bo, *_ = table.people
    with bo.live() as live, bo.live_page() as page:
        live.next(), page.next()
        ann.move("remove_seat", seat=bo.seat)
        assert (live.closing(), page.closing()) == (4401, 4401)
    assert refusal(bo.call("GET")) == (401, "wrong_token")
    assert bo.seat not in ann.view["roles"]
    assert "The host removes Bo from the table." in table.told()


def test_a_personal_link_gives_a_new_phone_the_seat_and_the_old_one_keeps_it(table):
    bo = table.people[1]
    token = re.search(r"/claim#([\w-]+)", bo.page("/link").text)[1]
    assert seated_by(table, table.spectator.post("/claim", token=token)).view == bo.view
    assert table.spectator.post("/claim", token="wrong").status_code == 401


def test_a_handover_keeps_the_hand_ends_the_old_token_and_its_sockets_and_is_told(table):
    ann, bo, *_ = table.people
    view = bo.view
    with bo.live() as live:
        live.next()
        admission = accepted(ann.call("POST", f"/seats/{bo.seat}/token"), 201)
        assert (live.closing(), len(live.heard)) == (4401, 1)
    assert Person(table, token=admission["token"]).view == view
    assert refusal(bo.call("GET")) == (401, "wrong_token")
    assert table.told()[-1] == "Ann hands over the seat of Bo."


def test_the_host_can_name_another_and_then_has_no_say(table):
    ann, bo, *_ = table.people
    assert refusal(ann.send("make_host", seat="nobody")) == (409, "wrong_seat")
    ann.move("make_host", seat=bo.seat)
    assert table.told()[-1] == "Bo is now the host."
    assert refusal(ann.send("lock", on=True)) == (409, "not_host")
    bo.move("lock", on=True)


def test_at_a_locked_table_no_newcomer_plays_or_watches(table):
    ann, bo, *_ = table.people
    watcher = table.spectator
    with watcher.live() as live, watcher.live_page() as page:
        live.next(), page.next()
        ann.move("lock", on=True)
        assert (live.closing(), page.closing()) == (4401, 4401)
    assert refusal(table.knock("Ed")) == (409, "locked")
    assert watcher.post("/seats", name="Ed").status_code == 401
    for path in ("", "/log", "/seats"):
        assert refusal(watcher.call("GET", path)) == (401, "locked")
    for path in ("", "?watch", "/screen", "/story", "/story.md", "/story.html", "/update?since=0"):
        assert watcher.page(path).status_code == 401
    with watcher.live() as live:
        assert (live.closing(), live.heard) == (4401, [])
    bo.say("Just us, then.")
    ann.move("lock", on=False)
    table.join("Ed")


def test_a_deleted_table_is_gone_for_everyone_and_from_the_database(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server, "stack", "Bo")
        ann, bo = table.people
        with bo.live() as live:
            live.next()
            assert ann.call("DELETE").status_code == 204
            assert live.closing() == 4404
        assert refusal(bo.call("GET")) == (404, "no_such_table")
        assert server.run(server.store.read(table.code)) == []


def test_when_the_host_has_vanished_most_of_the_others_can_agree_on_a_new_one(table):
    _, bo, cy, di = table.people
    bo.move("vote_host", seat=cy.seat)
    bo.move("vote_host", seat=cy.seat)
    di.move("vote_host", seat=di.seat)
    assert table.seats()["Ann"]["host"]
    cy.move("vote_host", seat=cy.seat)
    assert [name for name, seat in table.seats().items() if seat["host"]] == ["Cy"]
    assert table.told()[-1] == "Cy is now the host."


def test_the_same_vote_twice_is_counted_and_told_once(table):
    _, bo, cy, _ = table.people
    version, story = bo.move("vote_host", seat=cy.seat)["version"], table.story()
    assert bo.move("vote_host", seat=cy.seat)["version"] == version
    assert table.story() == story


def test_a_name_that_is_taken_is_given_as_its_owner_spells_it(table):
    assert "already called Bo." in table.knock("BO").json()["message"]


def test_a_host_who_is_here_cannot_be_voted_out(table):
    ann, bo, *_ = table.people
    with ann.live() as live:
        live.next()
        assert refusal(bo.send("vote_host", seat=bo.seat)) == (409, "host_is_here")


def test_a_host_who_leaves_is_followed_by_someone_present(table):
    ann, _, cy, _ = table.people
    with cy.live() as live:
        live.next()
        ann.move("leave")
    assert table.seats()["Cy"]["host"]


def test_a_locked_table_that_everyone_leaves_opens_and_its_next_guest_hosts(server):
    table = Table(server)
    table.host.move("lock", on=True)
    table.host.move("leave")
    table.join("Bo")
    assert table.seats()["Bo"]["host"]


@pytest.mark.parametrize("game", GAMES)
def test_whoever_vanishes_in_mid_game_those_left_can_go_on(tmp_path, monkeypatch, game):
    monkeypatch.setattr(audience, "VISIT", 0)
    with Inside(tmp_path) as server:
        for place in range(3):
            table, chance = Table(server, game, "Bo", "Cy"), random.Random(place)
            for _ in range(4):
                table.play(chance)
            gone = table.people.pop(place)
            heir = table.people[0]
            if gone is table.host:
                for person in table.people:
                    person.move("vote_host", seat=heir.seat)
            role = table.seats()[gone.name]["role"]
            heir.move("remove_seat", seat=gone.seat)
            if GAMES[game].role(role).single:
                table.people[1].move("take_role", role=role)
            for _ in range(2):
                assert gone.seat not in table.play(chance)["view"]["waiting_on"]


def test_a_rename_in_mid_contest_changes_nothing_else_and_the_old_name_grants_nothing(table):
    ann, bo, *_ = table.people
    bo.move(**bo.offer("place"))
    ann.move("call_resist", players=[bo.seat])
    before = bo.look()
    assert bo.move("rename", name="Bodil") == before | {"version": before["version"] + 1}
    impostor = table.join("Bo")
    assert impostor.seat != bo.seat
    assert refusal(impostor.send("resist", stat="charm"))[0] == 409


@pytest.mark.parametrize(
    "twin", ["sam ", "SAM", " S a m", "Ｓａｍ", "Sam\u200b", "Sam\ufe0f", "Sam\u3164"], ids=ascii
)
def test_names_that_nobody_could_tell_apart_are_one_name(server, twin):
    table = Table(server, "stack", "Sam")
    assert refusal(table.knock(twin)) == (409, "name_taken")
    assert refusal(table.host.send("rename", name=twin)) == (409, "name_taken")


def test_a_name_must_show_something_though_it_may_be_newer_than_python(table):
    for name in ("\u200b", "\u2800", "\t"):
        assert refusal(table.knock(name)) == (422, "malformed")
    assert table.join("\U0001faea").name in table.seats()


@pytest.mark.parametrize("game", GAMES)
def test_after_a_restart_everyone_is_where_they_were(tmp_path, game):
    with Inside(tmp_path) as server:
        table, chance = Table(server, game, "Bo", "Cy", "Di"), random.Random(2)
        ann, bo, cy, _ = table.people
        gone = table.people.pop()
        ann.move("remove_seat", seat=gone.seat)
        for _ in range(8):
            table.play(chance)
        ann.move("undo")
        bo.move("correct_line", entry=bo.say("Teh end."), text="The end?")
        ann.move("make_host", seat=cy.seat)
        bo.move("say", key="once", text="Once.")
        before = [person.look() for person in table.people], table.story()
        server.restart()
        bo.move("say", key="once", text="Once.")
        assert ([person.look() for person in table.people], table.story()) == before
        assert table.seats()["Cy"]["host"]
        assert refusal(gone.call("GET")) == (401, "wrong_token")
