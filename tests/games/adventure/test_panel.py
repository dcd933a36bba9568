"""The MC's buttons on a set deal, which a real browser's game cannot be given."""

import re
from collections import defaultdict

from facedown.web.render.templating import environment, macros

NAMES = defaultdict(str)


def panel(script):
    pieces = macros(environment(""), "adventure/table.html")
    return pieces.mine(script.match.view("mc"), script.match.offers("mc"), NAMES, {})


def buttons(script):
    return re.findall(r">([^<>]+) <small>", panel(script))


def test_the_final_attempt_comes_first_once_a_fair_distance_is_made(journey):
    script = journey(pack=12)
    for card in ("AH", "AS", "2H", "2S", "3H", "3S"):
        script.play("mc", "draw", card)
    assert buttons(script) == ["Draw for the attempt", "Final attempt"]
    for card in ("AD", "AC"):
        script.play("mc", "draw", card)
    assert buttons(script) == ["Draw as the final attempt", "Not there yet"]


def test_the_mc_is_warned_when_the_last_card_can_only_end_in_the_forces_winning(journey):
    script = journey(pack=12)
    for card in ("AH", "AS", "2H", "2S", "3H", "3S", "AD", "AC", "2D", "2C"):
        script.play("mc", "draw", card)
    assert "Forces win" not in panel(script)
    script.play("mc", "draw", "3D")
    assert "Then the Forces win." in panel(script)
