"""A stand-in GM, who runs a pack from its opening through three acts to its finale.

Its notes hold the `plot`; the `act` that it has reached; how many `beats` have been played and
how many were `won`; the `hints` given; the `newcomers` to introduce; the latest `trial`; and how
far the `ending` has got.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from facedown.engine.common import End
from facedown.engine.improv import Step
from facedown.engine.parts import Move, Offer, Seat
from facedown.engine.text import MAX_LINE, MAX_POST
from facedown.games.stack import lines, moves
from facedown.games.stack.contest import Contest
from facedown.games.stack.hints import HINTS, decisions, on_being_called
from facedown.games.stack.plot import (
    ACTS,
    BEATS_AN_ACT,
    StackScene,
    act_after,
    draw_beat,
    draw_opening,
    draw_twist,
    name_of,
    spotlight,
    worded,
)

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
    view = scene.view
    plot = scene.notes.get("plot") or draw_opening(scene).model_dump()
    text = worded(scene, plot, plot["text"])[:MAX_POST]
    details = {**plot, "genre": scene.prompter.pack.title}
    unset = {
        field: worded(scene, plot, details[field])[:MAX_LINE]
        for field in ("title", "genre", "objective")
        if not getattr(view.premise, field)
    }
    # Taking over in mid-game, it joins the story about where the table has got to.
    beats = min(view.calls, BEATS - BEATS_AN_ACT)
    progress = {"act": act_after(beats), "beats": beats, "won": beats // 2}
    return Step(
        move=_offers(scene, moves.SetPremise)[0].move.model_copy(update={**unset, "text": text}),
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
        said += [(scene.prompter.draw(lines.HELP_TELLS if won else lines.HELP_FAILS), aid.helper)]
    elif not trial["final"] and (twist := draw_twist(scene, latest, seat, always=trial["own"])):
        said += [(twist, seat)]
    said += [(lines.OUT, player) for player, sheet in scene.view.players.items() if sheet.out]
    # After an undo the same contest may come out the other way, and it still counts only once.
    score = {"beats": notes["beats"] + (before is None), "won": notes["won"] + won - bool(before)}
    return Step(
        say=" ".join(worded(scene, notes["plot"], line, who) for line, who in said),
        notes={**notes, **score, "trial": {**trial, "won": won}, "ending": None},
    )


def _hint(scene: StackScene) -> Step | None:
    for seat in scene.view.players:
        if hint := _new_hint(scene, seat, decisions(scene.view, seat)):
            return Step(say=hint[0], notes={**scene.notes, "hints": hint[1]})
    return None


def _new_hint(scene: StackScene, seat: Seat, kinds: Iterable[str]) -> tuple[str, list[str]] | None:
    """The first of these that a person has yet to hear, and all that will then have been given."""
    given = scene.notes["hints"]
    for kind in kinds if seat in scene.people else ():
        if kind not in given:
            whom = f" for {name_of(scene, seat)}" if len(scene.people) > 1 else ""
            return f"(Hint{whom}: {HINTS[kind]})", [*given, kind]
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
    calls = {o.move.player: o for o in scene.offers if isinstance(o.move, moves.CallAction)}
    for seat, offer in calls.items():
        if view.players[seat].proposal:
            return _call_own(scene, seat, offer, final=at_finale)
    people = [seat for seat in view.players if seat in scene.people]
    ready = [seat for seat in people if seat in calls]
    if not calls or (view.waiting_on and not ready):
        return None
    if (act := act_after(notes["beats"])) > notes["act"]:
        rest = f"{scene.prompter.draw(scene.prompter.pack.rests)} {lines.INTO_ACT[act]}"
        return Step(say=worded(scene, notes["plot"], rest), notes={**notes, "act": act})
    if notes["beats"] >= BEATS:
        seat = spotlight(scene, ready or list(calls))
        return _call(scene, seat, calls[seat], notes["plot"]["finale"], final=True)
    seat = spotlight(scene, list(calls))
    return _call(scene, seat, calls[seat], draw_beat(scene, seat, act), final=False)


def _bring_back(scene: StackScene) -> Step | None:
    """Deal in whoever is out, and introduce their new character once there is one."""
    notes, players = scene.notes, scene.view.players
    for offer in scene.offers:
        if isinstance(offer.move, moves.DealIn):
            newcomers = [*notes["newcomers"], offer.move.player]
            return Step(move=offer.move, notes={**notes, "newcomers": newcomers})
    for seat in notes["newcomers"]:
        if seat in players and players[seat].standing:
            others = [other for other in notes["newcomers"] if other != seat]
            line = worded(scene, notes["plot"], lines.NEWCOMER, seat)
            return Step(say=line, notes={**notes, "newcomers": others})
    return None


def _call(
    scene: StackScene, seat: Seat, action: Offer, trial: Mapping[str, Any], *, final: bool
) -> Step:
    view = scene.view
    situation = f"{lines.INTO_FINALE} {trial['situation']}" if final else trial["situation"]
    text = worded(scene, scene.notes["plot"], situation, seat)
    notes = _noting(scene, seat, trial["success"], trial["failure"], final=final, own=False)
    acts = trial["contest"] == "action" and trial["stat"] in view.players[seat].usable
    # With the call, a hint cannot come after the answer, and it stays in sight until then.
    if hint := _new_hint(scene, seat, on_being_called(view, "act" if acts else "resist")):
        text, notes["hints"] = f"{text}\n{hint[0]}", hint[1]
    if acts:
        move = action.move.model_copy(update={"stat": trial["stat"], "text": text[:MAX_POST]})
    else:
        resist = _offers(scene, moves.CallResist)[0].move
        move = resist.model_copy(update={"players": (seat,), "text": text[:MAX_POST]})
    # Someone who has yet to place gets a while to, but cannot hold up the rest.
    return Step(move=move, notes=notes, patient=bool(view.waiting_on))


def _call_own(scene: StackScene, seat: Seat, action: Offer, *, final: bool) -> Step:
    sheet, prompter = scene.view.players[seat], scene.prompter
    wanted = sheet.proposal and sheet.proposal.stat
    stat = wanted if wanted in sheet.usable else prompter.chance.choice(sheet.usable)
    success, failure = prompter.draw(lines.OWN_SUCCESS), prompter.draw(lines.OWN_FAILURE)
    return Step(
        move=action.move.model_copy(update={"stat": stat}),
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
    return Step(say=worded(scene, notes["plot"], ending), notes={**notes, "ending": "told"})


def _offers(scene: StackScene, kind: type[Move]) -> list[Offer]:
    return [offer for offer in scene.offers if isinstance(offer.move, kind)]
