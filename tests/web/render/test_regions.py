"""What is remembered of one seat's page must never be taken for another's."""

import pytest
from markupsafe import Markup

from facedown.engine.cards import Card
from facedown.web.render.regions import Memory, region, whole


def test_a_remembered_macro_is_drawn_once_for_each_value_of_each_type():
    drawn = []

    def macro(value):
        drawn.append(value)
        return f"{type(value).__name__} {value}"

    values = [1, True, 1.0, "10H", Card.of("10H"), Markup("10H"), Card.of("9H")]
    remembered = Memory().remembered
    recall = remembered(macro)
    assert [recall(value) for value in values * 2] == [
        f"{type(value).__name__} {value}" for value in values * 2
    ]
    assert len(drawn) == len(values)
    assert remembered(lambda value: "another macro")(1) == "another macro"


def test_a_busy_language_does_not_make_another_forget():
    drawn = []
    quiet, busy = Memory().remembered(drawn.append), Memory().remembered(str)
    quiet("once")
    for value in range(10_000):
        busy(value)
    quiet("once")
    assert drawn == ["once"]


def test_a_remembered_macro_may_stand_among_regions_but_may_not_hold_one():
    remembered = Memory().remembered
    word = remembered(str.upper)

    def outer():
        return word("a") + str(region("inner", word, "b"))

    assert 'A<div id="inner" data-region>B</div>' in whole([("outer", outer, ())])["outer"]
    with pytest.raises(TypeError, match="holds a region"):
        whole([("outer", remembered(outer), ())])
