"""A fourth game, handed to the server from outside the source."""

import html
import re
from pathlib import Path

import pytest

from facedown.engine.cards import Card
from facedown.engine.words import card_name
from facedown.games import GAMES
from tests.support.api import Inside, Table, http, refusal, seated_by
from tests.toy.omen import OMEN

HERE = Path(__file__).parent


class TopCard:
    def pick(self, pile):
        return pile[0]


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    games, templates = GAMES | {OMEN.id: OMEN}, [HERE / "templates"]
    with Inside(tmp_path_factory.mktemp("omen"), games, templates, TopCard()) as server:
        yield server


def test_it_is_played_through_the_api_with_house_rules_undo_and_a_restart(house):
    table = Table(house, "omen", "Bo", "Cy", options={"lucky_aces": True})
    ann, bo, cy = table.people
    assert [view["hand"] for view in table.views()] == [[], ["AC"], ["2C"], []]
    assert refusal(ann.send("reveal")) == (409, "wrong_role")
    late = cy.offer("reveal")
    assert bo.move("reveal", text="I leap the gap.")["view"]["hand"] == ["3C"]
    assert table.told()[-1] == "Bo turns the ace of clubs: a good omen."
    assert refusal(cy.send(**late)) == (409, "stale")
    before = table.views()
    cy.move("reveal")
    ann.move("undo")
    house.restart()
    assert table.views() == before
    assert "reveal" in http().get(f"{house.url}/openapi.json").text


def test_it_is_played_by_plain_forms_from_the_home_page_to_the_credits(house):
    def tap(person, type, **fields):
        value = re.search(rf'name="move" value="(type={type}[^"]*)"', person.page().text)[1]
        assert person.post(move=html.unescape(value), **fields).status_code == 303

    assert str(OMEN.blurb) in http().get(house.url).text
    assert "The Seer says how." in http().get(f"{house.url}/rules/omen").text
    table = Table(house)
    opening = {"game": "omen", "name": "Ann", "omen.lucky_aces": "true"}
    ann = seated_by(table, http().post(house.url, data=opening))
    bo = seated_by(table, table.spectator.post("/seats", name="Bo"))
    hidden = str(card_name(Card.of("AC")))
    assert hidden in bo.page().text
    assert hidden not in ann.page().text
    tap(bo, "reveal", text="I leap the gap.")
    assert hidden in ann.page().text
    tap(ann, "end")
    for path in ("", "/screen", "/story.md"):
        assert "Smiled upon" in bo.page(path).text
    tap(bo, "play_again")
    assert bo.look()["game"] == "omen"
    tap(ann, "end")
    tap(bo, "play_again&amp;game=stack")
    assert bo.look()["game"] == "stack"


def test_a_game_with_no_improv_has_no_bots_and_says_so(house):
    ann = Table(house, "omen").host
    assert refusal(ann.send("add_stand_in", role="player")) == (409, "no_stand_ins")
    assert refusal(ann.send("ask_idea", kind="omen")) == (409, "no_stand_ins")
    assert http().post(house.url, data={"solo": "omen"}).status_code == 422
    assert http().get(f"{house.url}/odds/omen").status_code == 404


def test_the_code_that_the_docs_show_is_the_code_that_is_run():
    page = (HERE.parents[1] / "docs/adding-a-game.md").read_text(encoding="utf-8")
    code = (HERE / "omen.py").read_text(encoding="utf-8")
    shown = "\n\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    assert shown == code[code.index("from ") :]
    templates = [HERE / f"templates/omen/{name}.html" for name in ("table", "rules")]
    shown = re.findall(r"```jinja\n(.*?)```", page, re.DOTALL)
    assert shown == [template.read_text(encoding="utf-8") for template in templates]
