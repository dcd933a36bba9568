"""The games, as docs/api.md of the first release (8303d89) describes them. Only ever add to this.

It needs nothing but Facedown's public names, so any release's Python can run it.
"""

import json
import random
import sys

STATS = {"strength", "toughness", "agility", "charm", "keenness"}
SUITS = {"mental", "social", "spiritual", "physical"}
OUTCOMES = {"yes_and", "yes", "yes_but", "no_but", "no", "no_and"}

ROLES = {
    "stack": ("gm", "player", "player"),
    "adventure": ("mc", "adventurer", "force", "force"),
    "destiny": ("storyteller", "player", "player"),
}
HOUSE_RULES = {
    "stack": {"decks": 1, "failed_rescue_burns": True},
    "adventure": {"pack": 52, "legs": 26},
    "destiny": {"jokers": True, "bennies_stack": True, "starting_bennies": 5, "plain_miss": True},
}
MOVES = {
    "stack": {
        "set_premise": "title genre objective text",
        "place": "card stat",
        "describe": "name occupation appearance",
        "propose": "stat text",
        "act": "",
        "resist": "stat",
        "help": "player stat",
        "accept": "helper",
        "call_action": "player stat against text",
        "call_resist": "players text",
        "initiative": "sides",
        "deal_in": "player",
        "dismiss": "player",
        "withdraw": "player",
        "settle": "player",
    },
    "adventure": {
        "begin": "origin destination",
        "propose": "text",
        "draw": "final",
        "refer": "force",
        "describe": "text",
        "pass": "",
    },
    "destiny": {
        "create": "strong weak name age history competencies",
        "describe": "name age history competencies",
        "propose": "text suit",
        "swap": "card",
        "refresh": "",
        "play": "card",
        "ease": "",
        "concede": "",
        "set_title": "title",
        "challenge": "player suit difficulty text",
        "withdraw": "player",
        "damage": "player suit",
        "recover": "player suit",
        "invoke": "player source",
        "dismiss": "player",
    },
}
_WRITTEN = "title genre objective text name occupation appearance origin destination age history"
_TYPED = {field: f"Some {field}" for field in _WRITTEN.split()} | {
    "competencies": ["Rope"],
    "sides": ["Us", "Them"],
    "final": False,
}


def check_view(game, view, seat):
    assert view["seat"] == seat
    assert set(view["roles"].values()) <= set(ROLES[game])
    assert view["status"] in ("playing", "over")
    assert set(view["waiting_on"]) <= set(view["roles"])
    assert all(card[-1] in "CDHS" and len(card) in (2, 3) for card in view["hand"])
    {"stack": _check_stack, "adventure": _check_adventure, "destiny": _check_destiny}[game](view)


def _check_stack(view):
    assert 0 <= view["deck"] <= 52
    assert view["initiative"] is None or sorted(view["initiative"]) == ["Them", "Us"]
    for seat, player in view["players"].items():
        assert seat != view["seat"] or player["cards"] == len(view["hand"])
        assert player["out"] in (True, False)
        assert player["last_result"] in ("won", "lost", None)
        assert set(player["stats"]) == STATS
        for stat in filter(None, player["stats"].values()):
            assert stat.keys() >= {"card", "value", "face_down"}


def _check_adventure(view):
    assert view["phase"] in ("setup", "attempt", "failure", "obstacle", "over")
    assert view["force"] is None or view["roles"][view["force"]] == "force"
    assert 0 <= view["successes"] <= 52 - view["cards_left"]
    assert view["winner"] in ("adventurer", "forces", None)


def _check_destiny(view):
    assert set(view["piles"]) == SUITS
    for seat, player in view["players"].items():
        assert seat != view["seat"] or player["cards"] == len(view["hand"])
        assert player["bennies"] >= 0
        assert set(player["damage"]) == SUITS
        assert player["last_outcome"] in (*OUTCOMES, None)
        if challenge := player["challenge"]:
            assert challenge["suit"] in SUITS
            assert challenge["difficulty"] in ("hard", "typical", "easy")


def make_every_move(game, seats, look, play):
    """Play until each move has been accepted, spelt with its documented fields and no others.

    `look(seat)` gives a view and its offers, as JSON. `play(seat, move)` raises on a refusal.
    """
    chance, unmade = random.Random(1), set(MOVES[game])
    for _ in range(400):
        open_moves = []
        for seat in seats:
            view, offers = look(seat)
            check_view(game, view, seat)
            open_moves += [(seat, o) for o in offers if o["move"]["type"] in MOVES[game]]
        new = [each for each in open_moves if each[1]["move"]["type"] in unmade]
        due = [each for each in open_moves if each[1]["due"]]
        onward = [each for each in open_moves if each[1]["move"]["type"] in _ONWARD]
        seat, offer = chance.choice(new or (chance.random() < 0.7 and due) or onward or open_moves)
        play(seat, _spelt(game, offer, chance))
        unmade.discard(offer["move"]["type"])
        if not unmade:
            return
    raise AssertionError(f"These moves were never offered: {unmade}")


_ONWARD = {"call_action", "call_resist", "help", "accept", "challenge", "damage", "draw"}


def _spelt(game, offer, chance):
    assert offer.keys() >= {"move", "choices", "due", "outcome"}
    offered = offer["move"]
    move = {"type": offered["type"], "prompt": offered["prompt"]}
    for field in MOVES[game][offered["type"]].split():
        if field in _TYPED:
            move[field] = _TYPED[field]
        elif values := (offer["choices"] or {}).get(field):
            value = chance.choice(values)
            move[field] = [value] if isinstance(offered.get(field), list) else value
        elif field in offered:
            move[field] = offered[field]
    return move


class SeededDealer:
    def __init__(self):
        self._chance = random.Random(1)

    def pick(self, pile):
        return self._chance.choice(sorted(pile, key=str))


def referee_in_python(game):
    from facedown import Match, Refused

    def raised(kind, call, *arguments):
        try:
            call(*arguments)
        except kind as error:
            return error
        raise AssertionError(f"{arguments} was accepted.")

    def look(seat):
        view = match.view(seat).model_dump(mode="json")
        assert json.loads(match.view(seat).model_dump_json()) == view
        assert (match.view(seat).seat, match.view(seat).status) == (seat, view["status"])
        assert sorted(map(str, match.view(seat).hand)) == sorted(view["hand"])
        return view, [
            {"move": o.move.model_dump(mode="json")}
            | {"choices": o.choices, "due": o.due, "outcome": o.outcome}
            for o in match.offers(seat)
        ]

    match = Match(game, options=HOUSE_RULES[game], dealer=SeededDealer())
    seats = ["ann", "bo", "cy", "di"][: len(ROLES[game])]
    for seat, role in zip(seats, ROLES[game], strict=True):
        assert match.play(seat, {"type": "join", "role": role})
    raised(ValueError, Match, game, {"no_such_rule": 1})
    raised(ValueError, match.play, "", {"type": "leave"})
    raised(ValueError, match.play, "ann", {"type": "say", "text": "Only a table has a story."})
    refusal = raised(Refused, match.play, "bo", {"type": "end"})
    assert (refusal.code, refusal.message[-1]) == ("wrong_role", ".")

    make_every_move(game, seats, look, match.play)
    match.play("ann", next(o.move for o in match.offers("ann") if o.move.type == "end"))
    assert (look(None)[0]["status"], look(None)[0]["hand"], look(None)[1]) == ("over", [], [])


if __name__ == "__main__":
    referee_in_python(sys.argv[1])
