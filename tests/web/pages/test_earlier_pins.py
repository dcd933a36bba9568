"""The pins of earlier games are still in the book, so they can still be unpinned."""

from tests.support.api import Table


def test_the_board_leads_to_the_earlier_pins_that_one_may_erase(server):
    ann, bo, cy = Table(server, "stack", "Bo", "Cy").people
    odile = cy.move("pin", kind="person", name="Odile")["board"][0]["pin"]
    ann.move("pin", kind="person", name="The traitor", secret=True)
    assert "/board/earlier" not in cy.page("/board").text
    ann.move("end")
    ann.move("play_again", game="stack")
    assert "/board/earlier" in cy.page("/board").text
    assert "The traitor" in ann.page("/board/earlier").text
    assert "The traitor" not in bo.page("/board/earlier").text
    assert f"pin={odile}" in cy.page("/board/earlier").text
    assert cy.post("/board/earlier", move=f"type=unpin&pin={odile}").status_code == 303
    assert "Odile" not in ann.page("/story.md").text + ann.page("/board/earlier").text
