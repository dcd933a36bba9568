"""Sitting down after one game has ended, and before the next."""

import re

import pytest

from facedown.engine.seating import MAX_PLAYERS
from facedown.games import GAMES
from facedown.tables.log import saved
from facedown.tables.log.history import History
from facedown.tables.log.loading import load_history
from tests.support.api import Inside, Table, refusal


def ended(server, game="stack", *guests):
    table = Table(server, game, *guests)
    table.host.move("end")
    return table


def roles(table):
    return {name: sitter["role"] for name, sitter in table.seats().items()}


def credits(person):
    return re.search(r'<dl class="credits.*?</dl>', person.page().text, re.DOTALL)[0]


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_after_the_end_has_a_seat_and_gets_a_role_in_the_next_game(server, game):
    table = ended(server, game, "Bo")
    narrator, before = roles(table)["Ann"], credits(table.host)
    assert "Join the next game" in table.spectator.page().text
    assert "Join the game" in table.spectator.page("?watch").text
    cy = table.join("Cy", role=narrator)
    assert table.spectator.post("/seats", name="Di").status_code == 303

    assert (roles(table)["Cy"], roles(table)["Di"]) == (None, None)
    assert table.told()[-1] == "Di sits down for the next game."
    assert (cy.view["hand"], cy.look()["offers"]) == ([], [])
    assert "You get your role when the next game starts." in cy.page().text
    assert credits(cy) == before
    assert table.spectator.page("/screen").status_code == 200
    assert refusal(cy.send("take_role", role=narrator)) == (409, "over")
    assert refusal(cy.send("ask_idea", kind="twist")) == (409, "no_such_idea")
    cy.say("Room for one more?")
    assert "Room for one more?" in cy.page("/story.md").text

    cy.move("play_again", game=game)
    assert None not in roles(table).values()
    assert roles(table)["Bo"] == narrator


def test_nobody_is_made_narrator_on_arrival_while_someone_who_played_is_there(server):
    table = ended(server)
    table.join("Bo").move("play_again", game="stack")
    assert roles(table) == {"Ann": "gm", "Bo": "player"}


def test_a_newcomer_can_take_on_a_table_that_everyone_has_left(server):
    table = ended(server)
    table.host.move("leave")
    bo = table.join("Bo")
    assert table.seats()["Bo"]["host"]
    assert "Play again" in bo.page().text
    bo.move("play_again", game="stack")
    assert roles(table) == {"Bo": "gm"}


def test_no_more_may_wait_than_the_next_game_can_seat(server):
    table = ended(server)
    for number in range(MAX_PLAYERS):
        table.join(f"Guest {number}")
    assert refusal(table.knock("Late")) == (409, "full")
    assert "Every seat is taken" in table.spectator.page().text
    for game in GAMES:
        assert len(table.host.move("play_again", game=game)["view"]["roles"]) == MAX_PLAYERS + 1
        narrator = next(p for p in table.people if roles(table)[p.name] == GAMES[game].narrator.id)
        narrator.move("end")


def test_the_ending_cannot_be_undone_while_someone_waits_for_the_next_game(server):
    table = ended(server, "stack", "Bo")
    cy = table.join("Cy")
    assert refusal(table.host.send("undo")) == (409, "nothing_to_undo")
    assert "type=undo" not in table.host.page().text
    cy.move("leave")
    assert table.told()[-1] == "Cy leaves the table."
    assert "type=undo" in table.host.page().text
    assert table.host.move("undo")["view"]["status"] == "playing"


def test_a_seat_with_no_role_can_go_to_a_bot_and_be_saved_and_loaded(tmp_path):
    with Inside(tmp_path) as server:
        table = ended(server, "stack", "Bo")
        cy, di = table.join("Cy"), table.join("Di")
        assert refusal(table.host.send("add_stand_in", role="player")) == (409, "over")
        di.move("stand_in", seat=di.seat, on=True)

        file = saved.save(server.run(load_history(server.store, table.code, GAMES)))
        loaded, history = saved.load(file, GAMES), History(GAMES)
        history.read(loaded.rows)
        assert cy.seat in loaded.tokens
        assert cy.seat not in history.chapter.state.cast.roles

        server.forget()
        cy.move("play_again", game="stack")
        assert roles(table) == {"Ann": "player", "Bo": "gm", "Cy": "player", "Di": "player"}
        assert table.seats()["Di"]["stand_in"]
