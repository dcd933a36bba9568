"""One challenge as a stand-in storyteller runs it: set, told, and paid for in damage."""

from collections.abc import Sequence

from facedown.engine.base import Seat
from facedown.engine.frozen import replace
from facedown.engine.improv.planning import choosing, planner, results
from facedown.engine.improv.planning.tale import Tale
from facedown.engine.improv.scene import Step
from facedown.games.destiny import moves
from facedown.games.destiny.bot.plot import DestinyScene, spotlight, suits_left
from facedown.games.destiny.outcomes import DIFFICULTIES, EASIER, Outcome
from facedown.games.destiny.suits import SUITS, Suit

MOST_DAMAGE = 2
"""It hurts nobody further, so that one bad hand does not ruin the rest."""
EASES_THE_FINALE = 0.6
"""The share of beats that makes the finale a step easier, in a story with no clocks."""


def call_beat(scene: DestinyScene, tale: Tale, seat: Seat) -> Step:
    """Mostly in a suit that they hold, and in the last act not the one kept for the finale."""
    suits = suits_left(scene.view.players[seat])
    suits = [suit for suit in suits if suit != scene.notes.get("foretold")] or suits
    return _call(scene, tale, seat, suits, final=False)


def call_finale(scene: DestinyScene, tale: Tale, seats: Sequence[Seat]) -> Step:
    """On one who has kept a card of its suit, if any has."""
    suit = choosing.finale(tale).as_suit
    able = [seat for seat in seats if suit in suits_left(scene.view.players[seat])]
    return _call(scene, tale, spotlight(scene, able or seats), SUITS, final=True)


def call_own(scene: DestinyScene, tale: Tale, seat: Seat) -> Step:
    """It takes the player's word for the suit."""
    sheet, chance = scene.view.players[seat], scene.picker.chance
    assert sheet.proposal is not None
    last_act = tale.memory.act >= tale.acts
    difficulty = chance.choice(DIFFICULTIES[1:] if last_act else DIFFICULTIES[:-1])
    suit = sheet.proposal.suit or chance.choice(suits_left(sheet) or SUITS)
    named = sheet.proposal.suit is not None
    planner.call_own(tale, seat, sheet.answered + 1, sheet.proposal.text, suit, named=named)
    move = moves.SetChallenge(player=seat, suit=suit, difficulty=difficulty)
    return Step(move=move, notes=tale.notes(mending=[], owed=False))


def hear_proposal(scene: DestinyScene, tale: Tale) -> Step | None:
    """Make way for a player who would rather try something else, unless the scene is binding."""
    trial = tale.memory.trial
    for seat, sheet in scene.view.players.items():
        if sheet.proposal is None:
            continue
        binding = trial and trial.seat == seat and trial.binding and not trial.told
        if trial and binding and trial.attempt == sheet.proposal.text:
            return Step(move=moves.Dismiss(player=seat))
        if sheet.challenge and binding:
            return planner.take_as_answer(tale, sheet.proposal.text)
        if sheet.challenge:
            return Step(move=moves.Withdraw(player=seat))
    return None


def tell_result(scene: DestinyScene, tale: Tale) -> Step | None:
    trial, outcome = tale.memory.trial, _outcome(scene, tale)
    if trial is None or outcome is None or trial.told:
        return None
    hurts = outcome == "no_and" or (outcome == "no" and trial.perilous)
    damage = sum(scene.view.players[trial.seat].damage.values())
    step = results.tell_result(tale, outcome, list(scene.view.players))
    owed = hurts and damage < MOST_DAMAGE and not trial.final
    return replace(step, notes={**(step.notes or {}), "owed": owed})


def deal_damage(scene: DestinyScene, tale: Tale) -> Step | None:
    trial = tale.memory.trial
    if not (trial and scene.notes.get("owed") and _outcome(scene, tale)):
        return None
    move = moves.Damage.model_validate({"player": trial.seat, "suit": trial.suit})
    return Step(move=move, notes={**scene.notes, "owed": False})


def finale_is_played(scene: DestinyScene, tale: Tale) -> bool:
    trial = tale.memory.trial
    return bool(trial and trial.final and _outcome(scene, tale))


def _outcome(scene: DestinyScene, tale: Tale) -> Outcome | None:
    """How the latest trial came out, unless it is open, withdrawn or undone."""
    trial = tale.memory.trial
    sheet = scene.view.players.get(trial.seat) if trial else None
    return sheet.last_outcome if trial and sheet and sheet.answered == trial.number else None


def _call(
    scene: DestinyScene, tale: Tale, seat: Seat, suits: Sequence[Suit], *, final: bool
) -> Step:
    sheet = scene.view.players[seat]
    trade = next(iter(sheet.character.competencies), "")
    call = planner.call(
        tale,
        seat,
        sheet.answered + 1,
        final=final,
        details={"trade": trade, "look": sheet.character.history},
        fits=lambda scene: scene.as_suit in suits,
    )
    difficulty = call.scene.difficulty
    if final and results.is_ahead(tale, EASES_THE_FINALE):
        difficulty = EASIER[difficulty] or "easy"
    if sheet.proposal and tale.memory.trial:  # Too late to change the scene.
        tale.memory.trial.attempt = sheet.proposal.text
    suit = call.scene.as_suit
    return Step(
        move=moves.SetChallenge(player=seat, suit=suit, difficulty=difficulty, text=call.text),
        notes=tale.notes(mending=[], owed=False),
        board=tuple(tale.board),
        cue=call.cue,
        # People need time to read the last result, to speak, or to try something themselves.
        patient=bool(scene.people and scene.view.latest),
    )
