"""A stand-in storyteller, who runs a pack from its opening through three acts to its finale.

Its notes hold the `plot`; the `act` that it has reached; how many `beats` have been played and
how many were `won`; the `hints` given; the latest `trial`; who is `mending` after a rest; and
whether the finale has been `foretold` and the `ending` told.
"""

from facedown.engine.base import Seat
from facedown.engine.common import End
from facedown.engine.improv.plot import ACTS, INTO_ACT, act_after, plot_of, progress_after, worded
from facedown.engine.improv.scene import Step
from facedown.games.destiny import moves
from facedown.games.destiny.bot import trials
from facedown.games.destiny.bot.hints import decisions, next_hint
from facedown.games.destiny.bot.plot import BEATS_AN_ACT, DestinyScene, answered, spotlight
from facedown.games.destiny.outcomes import YESES
from facedown.games.destiny.state import PLAYER

BEATS = ACTS * BEATS_AN_ACT
CARRIES_THE_DAY = 0.75
"""The share of beats that makes up for a lost finale."""


def narrate(scene: DestinyScene) -> Step | None:
    if "act" not in scene.notes:
        return _open(scene)
    return (
        trials.tell_result(scene)
        or trials.deal_damage(scene)
        or _hint(scene)
        or _mend(scene)
        or _make_way(scene)
        or _go_on(scene)
    )


def _open(scene: DestinyScene) -> Step:
    plot = plot_of(scene)
    if "plot" not in scene.notes and not scene.view.title:
        return Step(move=moves.SetTitle(title=plot["title"]), notes={"plot": plot})
    # Its notes are stored again with every step, so what is told only once is left out.
    kept = {key: value for key, value in plot.items() if key not in ("text", "title", "objective")}
    notes = {"plot": kept, **progress_after(answered(scene.view), BEATS_AN_ACT), "hints": []}
    opening = f"{plot['text']}\n\nYour aim: {plot['objective']}"
    return Step(say=worded(scene, opening, plot=plot), notes=notes)


def _people(scene: DestinyScene) -> list[Seat]:
    roles = scene.view.roles
    return [seat for seat in roles if seat in scene.people and roles[seat] == PLAYER.id]


def _hint(scene: DestinyScene) -> Step | None:
    people = _people(scene)
    if not people or trials.finale_outcome(scene):
        return None
    for seat in people:
        if hint := next_hint(scene, seat, decisions(scene.view.players.get(seat))):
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


def _make_way(scene: DestinyScene) -> Step | None:
    """Take back a challenge from a player who would rather try something else."""
    for seat, sheet in scene.view.players.items():
        if sheet.challenge and sheet.proposal:
            return Step(move=moves.Withdraw(player=seat))
    return None


def _go_on(scene: DestinyScene) -> Step | None:
    view, notes = scene.view, scene.notes
    if not view.players or any(sheet.challenge for sheet in view.players.values()):
        return None
    if outcome := trials.finale_outcome(scene):
        return _finish(scene, finale_won=outcome in YESES)
    for seat, sheet in view.players.items():
        if sheet.proposal:
            return trials.call_own(scene, seat, final=notes["beats"] >= BEATS)
    ready = [seat for seat in _people(scene) if seat in view.players]
    if view.waiting_on and not ready:
        return None
    if act_after(notes["beats"], BEATS_AN_ACT) > notes["act"]:
        return _rest(scene)
    if notes["act"] == ACTS and not notes.get("foretold"):
        return _foretell(scene)
    if notes["beats"] >= BEATS:
        return trials.call_finale(scene, ready or list(view.players))
    return trials.call_beat(scene, spotlight(scene, list(view.players)))


def _rest(scene: DestinyScene) -> Step:
    hurt = [seat for seat, sheet in scene.view.players.items() if any(sheet.damage.values())]
    rest, act = scene.picker.draw(scene.picker.pack.rests), scene.notes["act"] + 1
    return Step(
        say=worded(scene, f"{rest}\n\n{INTO_ACT[act]}"),
        notes={**scene.notes, "act": act, "mending": hurt},
    )


def _foretell(scene: DestinyScene) -> Step:
    """Knowing the finale's suit is what lets a player choose their moment."""
    suit = scene.notes["plot"]["finale"]["suit"]
    omen = f"You can feel it already: the last test will be a {suit} one. Keep a card for it."
    return Step(say=omen, notes={**scene.notes, "foretold": True})


def _finish(scene: DestinyScene, *, finale_won: bool) -> Step:
    notes = scene.notes
    achieved = finale_won or notes["won"] >= notes["beats"] * CARRIES_THE_DAY
    if notes["ending"]:
        return Step(move=End(achieved=achieved), patient=bool(scene.people))
    ending = notes["plot"]["triumph" if achieved else "defeat"]
    if achieved and not finale_won:
        ending = f"But all that you did on the way here counts now. {ending}"
    return Step(say=worded(scene, ending), notes={**notes, "ending": True})
