"""One challenge as a stand-in storyteller runs it: set, told, and paid for in damage.

The `trial` in its notes holds whose it is, which of their answers will settle it (`nth`), what
follows `success` and `failure`, the outcome that has been `told`, and whether damage is `owed`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.improv.plot import ACTS, INTO_FINALE, worded
from facedown.engine.improv.scene import Step
from facedown.games.destiny import moves
from facedown.games.destiny.bot import lines
from facedown.games.destiny.bot.plot import (
    DestinyScene,
    draw_beat,
    draw_twist,
    name_of,
    spotlight,
    suits_left,
)
from facedown.games.destiny.outcomes import DIFFICULTIES, EASIER, YESES, Outcome
from facedown.games.destiny.suits import SUITS

MOST_DAMAGE = 2
"""It hurts nobody further, so that one bad hand does not ruin the rest."""
EASES_THE_FINALE = 0.6
"""The share of beats that makes the finale a step easier."""


def call_beat(scene: DestinyScene, seat: Seat) -> Step:
    """Mostly in a suit that they hold, and in the last act not the one kept for the finale."""
    act, suits = scene.notes["act"], suits_left(scene.view.players[seat])
    if act == ACTS:
        suits = [suit for suit in suits if suit != scene.notes["plot"]["finale"]["suit"]] or suits
    return _call(scene, seat, draw_beat(scene, act, suits), final=False)


def call_finale(scene: DestinyScene, seats: Sequence[Seat]) -> Step:
    """On one who has kept a card of its suit, if any has."""
    finale = _finale(scene)
    able = [seat for seat in seats if finale["suit"] in suits_left(scene.view.players[seat])]
    situation = f"{INTO_FINALE} {finale['situation']}"
    seat = spotlight(scene, able or seats)
    return _call(scene, seat, {**finale, "situation": situation}, final=True)


def call_own(scene: DestinyScene, seat: Seat, *, final: bool) -> Step:
    """It cannot read what was proposed, so it takes the player's word for the suit."""
    sheet, picker = scene.view.players[seat], scene.picker
    assert sheet.proposal is not None
    last_act = scene.notes["act"] == ACTS
    by_act = picker.chance.choice(DIFFICULTIES[1:] if last_act else DIFFICULTIES[:-1])
    suit = sheet.proposal.suit or picker.chance.choice(suits_left(sheet) or SUITS)
    trial = {
        "situation": "",
        "contest": "action",
        "suit": suit,
        "difficulty": _finale(scene)["difficulty"] if final else by_act,
        "success": picker.draw(lines.OWN_SUCCESS[suit]),
        "failure": picker.draw(lines.OWN_FAILURE[suit]),
    }
    return _call(scene, seat, trial, final=final)


def tell_result(scene: DestinyScene) -> Step | None:
    notes, outcome = scene.notes, _outcome(scene)
    if outcome is None or outcome == notes["trial"]["told"]:
        return None
    trial, won = notes["trial"], outcome in YESES
    twist = "" if trial["final"] else draw_twist(scene, outcome)
    line = f"{trial['success' if won else 'failure']} {twist}".strip()
    hurts = outcome == "no_and" or (outcome == "no" and trial["perilous"])
    damage = sum(scene.view.players[trial["seat"]].damage.values())
    # After an undo the same challenge may come out another way, and it still counts only once.
    changes = {
        "beats": notes["beats"] + (trial["told"] is None),
        "won": notes["won"] + won - (trial["told"] in YESES),
        "trial": {
            **trial,
            "told": outcome,
            "owed": hurts and damage < MOST_DAMAGE and not trial["final"],
        },
        "ending": False,
    }
    return Step(say=worded(scene, line, name_of(scene, trial["seat"])), notes={**notes, **changes})


def deal_damage(scene: DestinyScene) -> Step | None:
    trial = scene.notes.get("trial")
    if not (trial and trial["owed"] and _outcome(scene)):
        return None
    return Step(
        move=moves.Damage(player=trial["seat"], suit=trial["suit"]),
        notes={**scene.notes, "trial": {**trial, "owed": False}},
    )


def finale_outcome(scene: DestinyScene) -> Outcome | None:
    outcome = _outcome(scene)
    return outcome if outcome and scene.notes["trial"]["final"] else None


def _outcome(scene: DestinyScene) -> Outcome | None:
    """How the latest trial came out, unless it is open, withdrawn or undone."""
    trial = scene.notes.get("trial")
    sheet = scene.view.players.get(trial["seat"]) if trial else None
    return sheet.last_outcome if trial and sheet and sheet.answered == trial["nth"] else None


def _finale(scene: DestinyScene) -> Mapping[str, Any]:
    notes = scene.notes
    finale: Mapping[str, Any] = notes["plot"]["finale"]
    if notes["won"] < notes["beats"] * EASES_THE_FINALE:
        return finale
    return {**finale, "difficulty": EASIER[finale["difficulty"]] or "easy"}


def _call(scene: DestinyScene, seat: Seat, beat: Mapping[str, Any], *, final: bool) -> Step:
    text = worded(scene, beat["situation"], name_of(scene, seat))
    trial = {
        **{part: beat[part] for part in ("suit", "success", "failure")},
        "seat": seat,
        "nth": scene.view.players[seat].answered + 1,
        "final": final,
        "perilous": beat["contest"] == "resistance",
        "told": None,
        "owed": False,
    }
    return Step(
        move=moves.SetChallenge(
            player=seat, suit=beat["suit"], difficulty=beat["difficulty"], text=text
        ),
        notes={**scene.notes, "trial": trial, "mending": []},
        # People need time to read the last result, to speak, or to try something themselves.
        patient=bool(scene.people and text and scene.view.latest),
    )
