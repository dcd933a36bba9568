"""Whatever was typed can be taken out of the story, a title or a character's name too."""

import pytest

from tests.support.api import Table, refusal

RUDE = "Zounds"
CREATE = {"type": "create", "strong": "mental", "weak": "social"}


@pytest.mark.parametrize(
    ("game", "mover", "move"),
    [
        ("stack", 1, {"type": "set_premise", "title": RUDE, "objective": RUDE, "text": RUDE}),
        ("stack", 1, {"type": "describe", "name": RUDE, "appearance": RUDE}),
        ("stack", 0, {"type": "initiative", "sides": [RUDE, "Us"]}),
        ("adventure", 1, {"type": "begin", "origin": RUDE, "destination": RUDE}),
        ("destiny", 0, {"type": "set_title", "title": RUDE}),
        ("destiny", 1, {**CREATE, "name": RUDE, "history": RUDE, "competencies": [RUDE]}),
    ],
)
def test_a_removed_label_leaves_every_view_page_and_download(server, game, mover, move):
    table = Table(server, game, "Bo", "Cy")
    ann, bo, cy = table.people
    entry = table.people[mover].move(**move)["version"]
    hand = bo.view["hand"]

    def everything():
        pages = [ann.page(path).text for path in ("", "/story", "/story.md", "/story.html")]
        return " ".join([*pages, str(table.views()), str(table.story())])

    assert RUDE in everything()
    assert f"/lines/{entry}" in ann.page().text
    assert RUDE in ann.page(f"/lines/{entry}").text
    assert refusal(cy.send("remove_line", entry=entry)) == (409, "not_narrator")
    cy.move("pause")
    ann.move("remove_line", entry=entry)
    assert RUDE not in everything()
    assert bo.view["hand"] == hand
    assert refusal(ann.send("remove_line", entry=entry)) == (409, "no_such_line")


def test_a_name_that_was_given_up_can_be_removed(server):
    table = Table(server, "stack", RUDE)
    table.host.move("remove_line", entry=table.people[1].move("rename", name="Bo")["version"])
    assert RUDE not in str(table.story())
