"""A malformed move is explained to a program by its field's id, and to a person in their words."""

import pytest

from tests.support.api import Table, http

JSON = {"accept": "application/json"}


def test_a_page_says_what_to_do_by_every_way_in_while_the_api_names_the_field(server):
    ann = Table(server, "stack").host
    form = {"move": "type=initiative", "sides[]": "Us"}
    advice = "Name at least two sides, to see which goes first."
    assert "“sides” has too few" in ann.send("initiative", sides=["Us"]).json()["message"]
    assert advice in ann.post(**form).text
    origin = {"origin": server.url}
    posted = ann.page(method="POST", headers=JSON | origin, data=form)
    assert posted.json()["message"] == advice
    with ann.live_page() as live:
        live.send({"type": "move", "id": "1", "move": list(form.items())})
        assert live.answer("1")["message"] == advice


@pytest.mark.parametrize(
    ("query", "advice"),
    [
        ("pack=14", "Check “Cards in the pack”. The number must be a multiple of 4."),
        ("legs=many", "Check “Legs of the journey”. It must be a whole number."),
        ("pack=12&legs=7", "With a pack of 12, a journey has 6 legs at most."),
    ],
)
def test_a_house_rule_is_pointed_to_by_its_title(server, query, advice):
    assert advice in http().get(f"{server.url}/rules/adventure?{query}").text
