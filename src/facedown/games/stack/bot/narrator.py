"""A stand-in GM, who runs a pack from its opening through three acts to its finale.

Its notes hold the `plot`; the `act` that it has reached; how many `beats` have been played and
how many were `won`; the `hints` given; the `newcomers` to introduce; the latest `trial`; and how
far the `ending` has got.
"""

from collections.abc import Mapping
from typing import Any

from facedown.engine.base import Seat
from facedown.engine.common import End
from facedown.engine.improv.plot import (
    ACTS,
    INTO_ACT,
    INTO_FINALE,
    act_after,
    plot_of,
    progress_after,
    worded,
)
from facedown.engine.improv.scene import Step
from facedown.engine.text import MAX_LINE
from facedown.games.stack import moves
from facedown.games.stack.bot import lines
from facedown.games.stack.bot.hints import decisions, next_hint, on_being_called
from facedown.games.stack.bot.plot import (
    BEATS_AN_ACT,
    StackScene,
    draw_beat,
    draw_twist,
    name_of,
    spotlight,
)
from facedown.games.stack.rules.guards import free_seats
from facedown.games.stack.state.contest import Contest

BEATS = ACTS * BEATS_AN_ACT
CARRIES_THE_DAY = 0.8
"""The share of beats that makes up for a lost finale."""


def narrate(scene: StackScene) -> Step | None:
    if "act" not in scene.notes:
        return _open(scene)
    return (
        _tell_result(scene)
        or _hint(scene)
        or _make_way(scene)
        or (None if scene.view.contests else _go_on(scene))
    )


def _open(scene: StackScene) -> Step:
    view, plot = scene.view, plot_of(scene)
    details = {**plot, "genre": scene.picker.pack.title}
    unset = {
        field: worded(scene, details[field], plot=plot)[:MAX_LINE]
        for field in ("title", "genre", "objective")
        if not getattr(view.premise, field)
    }
    progress = progress_after(view.calls, BEATS_AN_ACT)
    return Step(
        move=moves.SetPremise.model_validate(
            {**unset, "text": worded(scene, plot["text"], plot=plot)}
        ),
        notes={"plot": plot, **progress, "hints": [], "newcomers": []},
    )


def _settled_trial(scene: StackScene) -> Contest | None:
    """The contest that it called last, unless that is still open, or was dropped or undone."""
    trial, latest = scene.notes.get("trial"), scene.view.latest
    if trial and latest and (latest.number, latest.seats[0]) == (trial["contest"], trial["seat"]):
        return latest
    return None


def _tell_result(scene: StackScene) -> Step | None:
    latest, notes = _settled_trial(scene), scene.notes
    if latest is None:
        return None
    trial = notes["trial"]
    seat, before = trial["seat"], trial["won"]
    won = latest.behind != seat
    if won is before:
        return None
    said = [(trial["success" if won else "failure"], seat)]
    if aid := latest.side(seat).aid:
        said += [(scene.picker.draw(lines.HELP_TELLS if won else lines.HELP_FAILS), aid.helper)]
    elif not trial["final"] and (twist := draw_twist(scene, latest, seat, always=trial["own"])):
        said += [(twist, seat)]
    said += [(lines.OUT, player) for player, sheet in scene.view.players.items() if sheet.out]
    # After an undo the same contest may come out the other way, and it still counts only once.
    score = {"beats": notes["beats"] + (before is None), "won": notes["won"] + won - bool(before)}
    return Step(
        say=" ".join(worded(scene, line, name_of(scene, who)) for line, who in said),
        notes={**notes, **score, "trial": {**trial, "won": won}, "ending": None},
    )


def _hint(scene: StackScene) -> Step | None:
    for seat in scene.view.players:
        if seat in scene.people and (hint := next_hint(scene, seat, decisions(scene.view, seat))):
            return Step(hint=hint[0], notes={**scene.notes, "hints": hint[1]})
    return None


def _make_way(scene: StackScene) -> Step | None:
    """Take back its own call from a player who would rather try something else."""
    trial = scene.notes.get("trial")
    if trial and (sheet := scene.view.players.get(trial["seat"])) and sheet.proposal:
        for offer in scene.offers:
            if isinstance(offer.move, moves.Withdraw) and offer.move.player == trial["seat"]:
                return Step(move=offer.move)
    return None


def _go_on(scene: StackScene) -> Step | None:
    view, notes = scene.view, scene.notes
    at_finale = "trial" in notes and notes["trial"]["final"]
    if at_finale and _settled_trial(scene):
        return _finish(scene, finale_won=notes["trial"]["won"])
    if step := _bring_back(scene):
        return step
    free = free_seats(view)
    for seat in free:
        if view.players[seat].proposal:
            return _call_own(scene, seat, final=at_finale)
    ready = [seat for seat in free if seat in scene.people]
    if not free or (view.waiting_on and not ready):
        return None
    if (act := act_after(notes["beats"], BEATS_AN_ACT)) > notes["act"]:
        rest = f"{scene.picker.draw(scene.picker.pack.rests)} {INTO_ACT[act]}"
        return Step(say=worded(scene, rest), notes={**notes, "act": act})
    if notes["beats"] >= BEATS:
        return _call(scene, spotlight(scene, ready or free), notes["plot"]["finale"], final=True)
    seat = spotlight(scene, free)
    return _call(scene, seat, draw_beat(scene, seat, act), final=False)


def _bring_back(scene: StackScene) -> Step | None:
    """Deal in whoever is out, and introduce their new character once there is one."""
    notes, players = scene.notes, scene.view.players
    for seat, sheet in players.items():
        if sheet.out:
            newcomers = [*notes["newcomers"], seat]
            return Step(move=moves.DealIn(player=seat), notes={**notes, "newcomers": newcomers})
    for seat in notes["newcomers"]:
        if seat in players and players[seat].standing:
            others = [other for other in notes["newcomers"] if other != seat]
            welcome = lines.NEWCOMER if players[seat].character.name else lines.STRANGER
            line = worded(scene, welcome, name_of(scene, seat))
            return Step(say=line, notes={**notes, "newcomers": others})
    return None


def _call(scene: StackScene, seat: Seat, trial: Mapping[str, Any], *, final: bool) -> Step:
    view = scene.view
    situation = f"{INTO_FINALE} {trial['situation']}" if final else trial["situation"]
    text = worded(scene, situation, name_of(scene, seat))
    notes = _noting(scene, seat, trial["success"], trial["failure"], final=final, own=False)
    acts = trial["contest"] == "action" and trial["stat"] in view.players[seat].usable
    # With the call, a hint cannot come after the answer.
    kinds = on_being_called(view, "act" if acts else "resist")
    hint = None
    if seat in scene.people and (due := next_hint(scene, seat, kinds)):
        hint, notes["hints"] = due
    move = (
        moves.CallAction(player=seat, stat=trial["stat"], text=text)
        if acts
        else moves.CallResist(players=(seat,), text=text)
    )
    # Someone who has yet to place gets a while to, but cannot hold up the rest.
    return Step(move=move, hint=hint, notes=notes, patient=bool(view.waiting_on))


def _call_own(scene: StackScene, seat: Seat, *, final: bool) -> Step:
    sheet, picker = scene.view.players[seat], scene.picker
    wanted = sheet.proposal and sheet.proposal.stat
    stat = wanted if wanted and wanted in sheet.usable else picker.chance.choice(sheet.usable)
    success, failure = picker.draw(lines.OWN_SUCCESS), picker.draw(lines.OWN_FAILURE)
    return Step(
        move=moves.CallAction(player=seat, stat=stat),
        notes=_noting(scene, seat, success, failure, final=final, own=True),
    )


def _noting(
    scene: StackScene, seat: Seat, success: str, failure: str, *, final: bool, own: bool
) -> dict[str, Any]:
    trial = {"contest": scene.view.calls + 1, "seat": seat, "final": final, "own": own}
    return {**scene.notes, "trial": {**trial, "success": success, "failure": failure, "won": None}}


def _finish(scene: StackScene, *, finale_won: bool) -> Step:
    notes = scene.notes
    achieved = finale_won or notes["won"] >= notes["beats"] * CARRIES_THE_DAY
    if notes["ending"]:
        # If its ending has been undone, someone may well want to undo more.
        again = notes["ending"] == "made"
        return Step(move=End(achieved=achieved), notes={**notes, "ending": "made"}, patient=again)
    ending = notes["plot"]["triumph" if achieved else "defeat"]
    if achieved and not finale_won:
        ending = f"{lines.IN_SPITE_OF_THE_FINALE.format_map(notes)} {ending}"
    return Step(say=worded(scene, ending), notes={**notes, "ending": "told"})
