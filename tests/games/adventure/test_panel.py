"""The MC's buttons on a set deal, which a real browser's game cannot be given."""

import re

from facedown.web.templating import environment, macros


def buttons(script):
    pieces = macros(environment(""), "adventure/table.html")
    panel = pieces.mine(script.match.view("mc"), script.match.offers("mc"), {}, {})
    return re.findall(r">([^<>]+) <small>", panel)


def test_the_final_attempt_comes_first_once_a_fair_distance_is_made(journey):
    script = journey(pack=12)
    for card in ("AH", "AS", "2H", "2S", "3H", "3S"):
        script.play("mc", "draw", card)
    assert buttons(script) == ["Draw for the attempt", "Final attempt"]
    for card in ("AD", "AC"):
        script.play("mc", "draw", card)
    assert buttons(script) == ["Draw as the final attempt", "Not there yet"]
