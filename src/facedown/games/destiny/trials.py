"""One challenge as a stand-in storyteller runs it: set, told, and paid for in damage.

The `trial` in its notes holds whose it is, which of their answers will settle it (`nth`), what
follows `success` and `failure`, the outcome that has been `told`, and whether damage is `owed`.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from facedown.engine.improv import Step
from facedown.engine.parts import Seat
from facedown.games.destiny import moves
from facedown.games.destiny.outcomes import DIFFICULTIES, EASIER, YESES, Outcome
from facedown.games.destiny.plot import (
    ACTS,
    DestinyScene,
    draw_beat,
    draw_twist,
    offered,
    spotlight,
    suits_left,
    worded,
)
from facedown.games.destiny.suits import SUITS, Suit

MOST_DAMAGE = 2
"""It hurts nobody further, so that one bad hand does not ruin the rest."""
EASES_THE_FINALE = 0.6
"""The share of beats that makes the finale a step easier."""

# For a player's own attempt, of which it knows only the suit.
_OWN_SUCCESS: dict[Suit, tuple[str, ...]] = {
    "mental": (
        "{who} goes over it once more, and there is the detail that everyone missed.",
        "The pieces fit. {who} has worked it out a step ahead of {foe}.",
        "It is just as {who} reasoned, down to the last particular.",
    ),
    "social": (
        "There is a long pause, and then a nod. {who} has found the right words.",
        "{who} says it so warmly that it would be rude to refuse.",
        "By the time that {who} has finished, they think that it was their own idea.",
    ),
    "spiritual": (
        "{who} holds steady, and it is the fear that gives way.",
        "{who} trusts the feeling, and the feeling is right.",
        "Something in {who} will not bend, and everyone there can see it.",
    ),
    "physical": (
        "{who} puts everything into it, and makes it with an inch to spare.",
        "One breath, one heave, and {who} has done it.",
        "{who} moves before anyone can say that it is impossible.",
    ),
}
_OWN_FAILURE: dict[Suit, tuple[str, ...]] = {
    "mental": (
        "{who} reasons it out perfectly, from one wrong fact.",
        "It is a clever thought, but {foe} had it first.",
        "The answer is on the tip of {who}’s tongue, and there it stays.",
    ),
    "social": (
        "{who} says one sentence too many, and the faces close.",
        "They hear {who} out politely. The answer is still no.",
        "It might have worked, if {foe} had not had a word with them first.",
    ),
    "spiritual": (
        "A small doubt gets in, and {who} falters.",
        "{who} reaches for some courage, and finds only tiredness.",
        "{who} thinks of {foe} at just the wrong moment, and the calm is gone.",
    ),
    "physical": (
        "{who} is a moment too slow, and ends up in a heap.",
        "For a moment {who} nearly has it. Then a foot slips.",
        "{who} strains until everything aches, and it is not enough.",
    ),
}


def call_beat(scene: DestinyScene, seat: Seat) -> Step:
    """Mostly in a suit that they hold, and in the last act not the one kept for the finale."""
    act, suits = scene.notes["act"], suits_left(scene.view.players[seat])
    if act == ACTS:
        suits = [suit for suit in suits if suit != scene.notes["plot"]["finale"]["suit"]] or suits
    return _call(scene, seat, dict(draw_beat(scene, act, suits)), final=False)


def call_finale(scene: DestinyScene, seats: Sequence[Seat]) -> Step:
    """On one who has kept a card of its suit, if any has."""
    finale = _finale(scene)
    able = [seat for seat in seats if finale["suit"] in suits_left(scene.view.players[seat])]
    situation = f"It all comes down to this. {finale['situation']}"
    seat = spotlight(scene, able or seats)
    return _call(scene, seat, {**finale, "situation": situation}, final=True)


def call_own(scene: DestinyScene, seat: Seat, *, final: bool) -> Step:
    """It cannot read what was proposed, so it takes the player's word for the suit."""
    sheet, prompter = scene.view.players[seat], scene.prompter
    assert sheet.proposal is not None
    by_act = prompter.chance.choice(DIFFICULTIES[scene.notes["act"] == ACTS :][:2])
    suit = sheet.proposal.suit or prompter.chance.choice(suits_left(sheet) or SUITS)
    trial = {
        "situation": "",
        "contest": "action",
        "suit": suit,
        "difficulty": _finale(scene)["difficulty"] if final else by_act,
        "success": prompter.draw(_OWN_SUCCESS[suit]),
        "failure": prompter.draw(_OWN_FAILURE[suit]),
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
    return Step(say=worded(scene, line, trial["seat"]), notes={**notes, **changes})


def deal_damage(scene: DestinyScene) -> Step | None:
    trial: Any = scene.notes.get("trial")
    if not (_outcome(scene) and trial["owed"]):
        return None
    [offer] = offered(scene, moves.Damage, trial["seat"])
    return Step(
        move=offer.move.model_copy(update={"suit": trial["suit"]}),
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
    [offer] = offered(scene, moves.SetChallenge, seat)
    text = worded(scene, beat["situation"], seat)
    terms = {"suit": beat["suit"], "difficulty": beat["difficulty"], "text": text}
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
        move=offer.move.model_copy(update=terms),
        notes={**scene.notes, "trial": trial, "mending": []},
        # People need time to read the last result, to speak, or to try something themselves.
        patient=bool(scene.people and text and scene.view.latest),
    )
