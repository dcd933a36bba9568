"""The page's templates, without a browser, in states that a scripted game would not reach."""

import random
import re
from html import unescape
from urllib.parse import parse_qsl

from markupsafe import Markup

from facedown import Match
from facedown.engine.dealer import FairDealer
from facedown.games.stack import STACK
from facedown.web.render.regions import whole
from facedown.web.render.templating import environment
from tests.games.stack.table import Table

NAMES = {seat: seat.title() for seat in ("gm", "ann", "bo", "cy", "di")}
PIECES = environment(games={"stack": STACK}).get_template("stack/table.html").module


def any_move(match, chance):
    offers = [(seat, offer) for seat in NAMES for offer in STACK.offers(match.view(seat))]
    contests = [pair for pair in offers if pair[1].outcome or "call" in pair[1].move.type]
    seat, offer = chance.choice(contests if contests and chance.random() < 0.8 else offers)
    choices = {field: chance.choice(values) for field, values in (offer.choices or {}).items()}
    if "players" in choices:
        choices["players"] = (choices["players"],)
    match.play(seat, offer.move.model_copy(update=choices))


def painted(match, seat, chances=None):
    """That seat's panel or, for a spectator, the stage."""
    view = match.view(seat)
    if seat:
        call = ("part", PIECES.mine, (view, list(STACK.offers(view)), NAMES, chances or {}))
    else:
        call = ("part", PIECES.stage, (view, NAMES, {}))
    return whole([call])["part"]


def test_every_seats_panel_holds_exactly_the_moves_that_it_is_offered():
    chance, met = random.Random(1), set()
    match = Match("stack", {"decks": 1}, FairDealer(chance))
    for seat in NAMES:
        match.play(seat, {"type": "join", "role": "gm" if seat == "gm" else "player"})
    for _ in range(1000):
        assert "<h2" in painted(match, None)
        for seat in NAMES:
            view = match.view(seat)
            spelt = re.findall(r'value="(type=[^"]+)"', painted(match, seat, STACK.chances(view)))
            shown = {
                (m["type"], m["prompt"]) for m in (dict(parse_qsl(unescape(s))) for s in spelt)
            }
            assert shown == {(offer.move.type, offer.move.prompt) for offer in STACK.offers(view)}
            met |= {type for type, _ in shown}
        if len(met) == len(STACK.moves):
            break
        any_move(match, chance)
    assert len(met) == len(STACK.moves)


def gold(table, seat):
    """The main buttons that come before the folds."""
    front = painted(table.match, seat).split("<details")[0]
    buttons = re.findall(r'<button name="move" value="[^"]+">(.*?)<small>', str(front), re.S)
    return [Markup(label).striptags() for label in buttons]


def test_each_player_sees_their_own_result_until_their_next_contest():
    table = Table(ann="3H 2S", bo="KD 2C")
    table.play("gm", "call_resist", players=["ann", "bo"])
    table.play("ann", "resist", "9C", stat="strength")
    table.play("ann", "settle", player="ann")
    table.play("bo", "resist", "2D", stat="strength")
    assert "You lost your last contest, 3 to 9." in painted(table.match, "ann").striptags()
    assert "You won your last contest, 13 to 2." in painted(table.match, "bo").striptags()
    table.play("gm", "call_resist", players=["ann"])
    assert "last contest" not in painted(table.match, "ann")


def test_a_free_loss_is_gold_and_sure_help_comes_before_a_gamble():
    table = Table(ann="6H 2S", bo="9D 2C", cy="KD 3C")
    table.act("ann", "strength", "QC")
    assert gold(table, "cy") == []
    table.play("bo", "help", player="ann", stat="charm")
    table.play("cy", "help", player="ann", stat="strength")
    assert gold(table, "ann") == ["Take the loss"]
    assert re.findall(r"Accept (\w+)", painted(table.match, "ann").striptags()) == ["Cy", "Bo"]


def test_a_rescue_is_gold_only_for_a_helper_who_is_no_worse_off():
    table = Table(ann="6H 2S", bo="9D 8C", cy="KD 3C")
    table.wear_down("bo", ["strength"])
    table.resist("ann", "strength", "10C")
    assert "Save Ann" in painted(table.match, "bo").striptags()
    assert [gold(table, seat) for seat in ("ann", "bo", "cy")] == [
        [],
        [],
        ["Save Ann with Strength"],
    ]


def test_the_turn_order_leaves_the_stage_after_a_round():
    table = Table(ann="KH 2S")
    table.play("gm", "initiative", "9C 4C", sides=["Foes", "Heroes"])
    table.act("ann", "strength", "2C")
    assert "Turn order: Foes, then Heroes" in painted(table.match, None).striptags()
    table.act("ann", "strength", "3C")
    assert "Turn order" not in painted(table.match, None)
    assert table.see("initiative") == ["Foes", "Heroes"]


def test_a_proposal_is_quoted_without_the_spaces_round_it():
    table = Table(ann="KH 2S")
    table.play("ann", "propose", text=" I jump. ")
    assert "“I jump.”" in painted(table.match, "gm").striptags()
