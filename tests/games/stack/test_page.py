"""The page's templates, without a browser, in states that a scripted game would not reach."""

import random
import re
from html import unescape
from urllib.parse import parse_qsl

from facedown import Match
from facedown.engine.dealer import FairDealer
from facedown.games.stack import STACK
from facedown.web.regions import Painter
from facedown.web.templating import environment

NAMES = {seat: seat.title() for seat in ("gm", "ann", "bo", "cy", "di")}


def any_move(match, chance):
    offers = [(seat, offer) for seat in NAMES for offer in STACK.offers(match.view(seat))]
    contests = [pair for pair in offers if pair[1].outcome or "call" in pair[1].move.type]
    seat, offer = chance.choice(contests if contests and chance.random() < 0.8 else offers)
    choices = {field: chance.choice(values) for field, values in (offer.choices or {}).items()}
    if "players" in choices:
        choices["players"] = (choices["players"],)
    match.play(seat, offer.move.model_copy(update=choices))


def test_every_seats_panel_holds_exactly_the_moves_that_it_is_offered():
    pieces, chance = environment().get_template("stack/table.html").module, random.Random(1)
    match, painter, met = Match("stack", {"decks": 1}, FairDealer(chance)), Painter({}), set()
    for seat in NAMES:
        match.play(seat, {"type": "join", "role": "gm" if seat == "gm" else "player"})
    for _ in range(1000):
        for seat in NAMES:
            view = match.view(seat)
            offers, chances = list(STACK.offers(view)), STACK.chances(view)
            mine = ("mine", pieces.mine, (view, offers, NAMES, chances))
            painter.paint([mine, ("stage", pieces.stage, (view, NAMES, {}))])
            spelt = re.findall(r'value="(type=[^"]+)"', painter.whole("mine"))
            shown = {
                (m["type"], m["prompt"]) for m in (dict(parse_qsl(unescape(s))) for s in spelt)
            }
            assert shown == {(offer.move.type, offer.move.prompt) for offer in offers}
            met |= {type for type, _ in shown}
        if len(met) == len(STACK.moves):
            break
        any_move(match, chance)
    assert len(met) == len(STACK.moves)
