"""A stand-in storyteller, who makes challenges of the planner's scenes.

Besides the planner's memory, its notes hold the `hints` given, whether damage is `owed`, who is
`mending` after a rest, and the suit that it has `foretold`.
"""

from facedown.engine.base import Seat
from facedown.engine.common import End
from facedown.engine.frozen import replace
from facedown.engine.improv.hints import next_hint
from facedown.engine.improv.planning import choosing, planner, results
from facedown.engine.improv.planning.tale import Tale, paragraphs
from facedown.engine.improv.scene import Step
from facedown.games.destiny import moves
from facedown.games.destiny.bot import trials
from facedown.games.destiny.bot.hints import decisions, hint_for
from facedown.games.destiny.bot.plot import DestinyScene, answered, spotlight, tale_of
from facedown.games.destiny.state import PLAYER

CARRIES_THE_DAY = 0.75
"""The share of beats that makes up for a lost finale, in a story with no clocks."""


def narrate(scene: DestinyScene) -> Step | None:
    if "act" not in scene.notes:
        return _open(scene, tale_of(scene))
    if not scene.people and any(sheet.challenge for sheet in scene.view.players.values()):
        return None  # Only people need hints, or propose.
    tale = tale_of(scene)
    if tale.memory.offered and (step := planner.interlude(tale)):
        return step  # Only this step is told which way was chosen.
    return (
        trials.hear_proposal(scene, tale)
        or trials.tell_result(scene, tale)
        or trials.deal_damage(scene, tale)
        or _hint(scene, tale)
        or _mend(scene)
        or _go_on(scene, tale)
    )


def _open(scene: DestinyScene, tale: Tale) -> Step:
    opening = planner.pick_opening(tale)
    if "plot" not in scene.notes and not scene.view.title:
        notes = {"plot": {"title": opening.title}}
        return Step(move=moves.SetTitle(title=opening.title), notes=notes)
    text = planner.open_story(tale, opening, answered(scene.view))
    aim = tale.line("aim", objective=tale.word(opening.objective))
    step = tale.tell(paragraphs(text, aim), tale.cue("opening"))
    return replace(step, notes=tale.notes(hints=[]))


def _people(scene: DestinyScene) -> list[Seat]:
    roles = scene.view.roles
    return [seat for seat in roles if seat in scene.people and roles[seat] == PLAYER.id]


def _hint(scene: DestinyScene, tale: Tale) -> Step | None:
    if trials.finale_is_played(scene, tale):
        return None
    for seat in _people(scene):
        kinds = decisions(scene.view.players.get(seat), has_spoken=seat in scene.speakers)
        if hint := next_hint(scene, seat, kinds, hint_for):
            return Step(hint=hint[0], notes={**scene.notes, "hints": hint[1]})
    return None


def _mend(scene: DestinyScene) -> Step | None:
    """After a rest, each who was hurt recovers a point."""
    mending = scene.notes.get("mending", ())
    for place, seat in enumerate(mending):
        for offer in scene.offers:
            if isinstance(offer.move, moves.Recover) and offer.move.player == seat:
                return Step(move=offer.move, notes={**scene.notes, "mending": mending[place + 1 :]})
    return None


def _go_on(scene: DestinyScene, tale: Tale) -> Step | None:
    view, act = scene.view, tale.memory.act
    if not view.players or any(sheet.challenge for sheet in view.players.values()):
        return None
    if trials.finale_is_played(scene, tale):
        return _finish(scene, tale)
    ready = [seat for seat in _people(scene) if seat in view.players]
    proposers = [seat for seat, sheet in view.players.items() if sheet.proposal]
    if view.waiting_on and not (ready or proposers):
        return None
    if step := planner.interlude(tale):
        hurt = [seat for seat, sheet in view.players.items() if any(sheet.damage.values())]
        return replace(step, notes=tale.notes(mending=hurt)) if tale.memory.act > act else step
    if step := _foretell(scene, tale):
        return step
    if planner.at_finale(tale):
        return trials.call_finale(scene, tale, proposers or ready or list(view.players))
    if proposers:
        return trials.call_own(scene, tale, proposers[0])
    return trials.call_beat(scene, tale, spotlight(scene, list(view.players)))


def _foretell(scene: DestinyScene, tale: Tale) -> Step | None:
    """Knowing the finale's suit is what lets a player choose their moment."""
    if tale.memory.act < tale.acts or not tale.memory.beats:
        return None
    suit = choosing.finale(tale).as_suit
    if scene.notes.get("foretold") in (suit, True):
        return None
    changed = tale.line("omen_changed") if scene.notes.get("foretold") else ""
    told = paragraphs(changed, tale.line(f"omen_{suit}"))
    return Step(say=told, notes=tale.notes(foretold=suit))


def _finish(scene: DestinyScene, tale: Tale) -> Step:
    assert tale.memory.trial is not None
    achieved = tale.memory.trial.won or results.is_ahead(tale, CARRIES_THE_DAY)
    if tale.memory.ending:
        return Step(move=End(achieved=achieved), patient=bool(scene.people))
    return results.tell_ending(tale, achieved=achieved)
