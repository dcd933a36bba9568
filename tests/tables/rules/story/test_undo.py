"""Undo takes back the latest game move that still stands."""

import random

import pytest

from facedown.games import GAMES
from tests.support.api import Inside, Table, refusal


@pytest.mark.parametrize("game", GAMES)
def test_each_undo_leaves_every_view_as_it_was_and_passes_over_the_story(server, game):
    table, chance, before = Table(server, game, "Bo", "Cy"), random.Random(1), []
    for _ in range(8):
        before.append(table.views())
        table.play(chance)
    table.people[1].say("I take it all back.")
    while before:
        table.host.move("undo")
        assert table.views() == before.pop()
    assert "I take it all back." in table.lines()
    assert refusal(table.host.send("undo")) == (409, "nothing_to_undo")


def test_undo_goes_back_any_distance_and_holds_after_a_restart(tmp_path):
    with Inside(tmp_path) as server:
        table = Table(server)
        ann, before = table.host, [table.host.view]
        before += [ann.move("initiative", sides=["Us", "Them"])["view"] for _ in range(70)]
        for restart_at in (64, 60):
            while len(before) > restart_at:
                before.pop()
                assert ann.move("undo")["view"] == before[-1]
            before.append(ann.move("initiative", sides=["Cats", "Dogs"])["view"])
            server.restart()
            assert ann.view == before[-1]


def test_only_the_narrator_or_the_host_may_undo_and_everyone_is_told(server):
    table = Table(server, "stack", "Bo", "Cy", role="player")
    host, narrator, player = table.people
    for person in (host, narrator):
        placed = player.move(**player.offer("place"))["version"]
        assert refusal(player.send("undo")) == (409, "not_narrator")
        with player.live() as live:
            live.next()
            person.move("undo")
            undone, told = live.next()["log"]
        assert (undone["id"], undone["undone"]) == (placed, True)
        assert told["told"] == [f"{person.name} undoes the latest move."]


def test_the_end_can_be_undone(server):
    ann = Table(server).host
    assert ann.move("end")["view"]["status"] == "over"
    assert ann.move("undo")["view"]["status"] == "playing"


@pytest.mark.parametrize(
    "change",
    [
        lambda table: table.join("Di"),
        lambda table: table.people[2].move("leave"),
        lambda table: table.host.move("hand_over", to=table.people[2].seat),
        lambda table: (table.host.move("end"), table.people[2].move("leave")),
    ],
    ids=["join", "leave", "hand over", "leave after the end"],
)
def test_undo_stops_at_a_join_or_a_leaving_with_a_sentence(server, change):
    table = Table(server, "stack", "Bo", "Cy")
    bo = table.people[1]
    bo.move(**bo.offer("place"))
    change(table)
    assert refusal(table.host.send("undo")) == (409, "nothing_to_undo")


def test_an_undo_that_names_its_entry_takes_back_no_other(server):
    ann = Table(server).host
    first, second = (ann.move("initiative", sides=["Us", "Them"])["version"] for _ in range(2))
    assert refusal(ann.send("undo", prompt=str(first))) == (409, "stale")
    ann.move("undo", prompt=str(second))
    assert refusal(ann.send("undo", prompt=str(second))) == (409, "stale")


def test_an_undone_draw_is_a_new_draw(server):
    ann, bo = Table(server, "adventure", "Bo").people
    bo.move(**bo.offer("begin"))
    drawn = set()
    for _ in range(8):  # all alike once in 52 ** 7
        (card,) = ann.move("draw")["view"]["drawn"]
        drawn.add(card)
        ann.move("undo")
    assert len(drawn) > 1


@pytest.mark.parametrize("game", GAMES)
def test_redo_puts_back_the_same_cards_in_order_and_holds_after_a_restart(tmp_path, game):
    with Inside(tmp_path) as server:
        table, chance = Table(server, game, "Bo", "Cy"), random.Random(1)
        views = [table.views()]
        for _ in range(4):
            table.play(chance)
            views.append(table.views())
        for _ in range(4):
            table.host.move("undo")
        assert refusal(table.people[1].send("redo")) == (409, "not_narrator")
        for view in views[1:]:
            table.host.move("redo")
            assert table.views() == view
        server.restart()
        assert table.views() == views[-1]
        assert not any(entry["undone"] for entry in table.story())
        assert refusal(table.host.send("redo")) == (409, "nothing_to_redo")


def test_redo_names_its_entry_and_ends_once_play_goes_on(server):
    ann = Table(server).host
    first, second = (ann.move("initiative", sides=["Us", "Them"])["version"] for _ in range(2))
    ann.move("undo"), ann.move("undo")
    assert refusal(ann.send("redo", prompt=str(second))) == (409, "stale")
    ann.move("redo", prompt=str(first))
    ann.move("initiative", sides=["Cats", "Dogs"])
    assert refusal(ann.send("redo")) == (409, "nothing_to_redo")
