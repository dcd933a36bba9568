"""A stand-in GM, who makes contests of the planner's scenes.

Besides the planner's memory, its notes hold the `hints` given, the `newcomers` to introduce, and
whether it has `ended` the game before.
"""

from facedown.engine.base import Seat
from facedown.engine.common import End
from facedown.engine.frozen import replace
from facedown.engine.improv.hints import next_hint
from facedown.engine.improv.packs.storylet import SUIT_OF
from facedown.engine.improv.planning import planner, results
from facedown.engine.improv.planning.tale import Tale, joined
from facedown.engine.improv.scene import Step
from facedown.engine.text import MAX_LINE
from facedown.games.stack import moves
from facedown.games.stack.bot.hints import decisions, hint_for, on_being_called
from facedown.games.stack.bot.plot import (
    StackScene,
    Twisting,
    outcome_of,
    spotlight,
    suited_to,
    tale_of,
)
from facedown.games.stack.rules.guards import free_seats
from facedown.games.stack.state.contest import Contest

CARRIES_THE_DAY = 0.8
"""The share of beats that makes up for a lost finale, in a story with no clocks."""


def narrate(scene: StackScene) -> Step | None:
    view = scene.view
    if "act" not in scene.notes:
        return _open(scene, tale_of(scene))
    if view.contests and not scene.people:
        return None  # Only people need hints, or propose.
    tale = tale_of(scene)
    if tale.memory.offered and (step := planner.interlude(tale)):
        return step  # Only this step is told which way was chosen.
    return (
        _hear_proposal(scene, tale)
        or _tell_result(scene, tale)
        or _hint(scene)
        or (None if view.contests else _go_on(scene, tale))
    )


def _open(scene: StackScene, tale: Tale) -> Step:
    view, opening = scene.view, planner.pick_opening(tale)
    text = planner.open_story(tale, opening, view.calls)
    details = {"title": opening.title, "genre": tale.pack.title, "objective": opening.objective}
    unset = {
        field: tale.word(detail)[:MAX_LINE]
        for field, detail in details.items()
        if not getattr(view.premise, field)
    }
    return Step(
        move=moves.SetPremise.model_validate({**unset, "text": text}),
        notes=tale.notes(hints=[], newcomers=[]),
        board=tuple(tale.board),
        cue=tale.cue("opening"),
    )


def _settled(scene: StackScene, tale: Tale) -> Contest | None:
    """The contest that it called last, unless that is still open, or was dropped or undone."""
    trial, latest = tale.memory.trial, scene.view.latest
    if trial and latest and (latest.number, latest.seats[0]) == (trial.number, trial.seat):
        return latest
    return None


def _tell_result(scene: StackScene, tale: Tale) -> Step | None:
    latest, trial, players = _settled(scene, tale), tale.memory.trial, scene.view.players
    if latest is None or trial is None or trial.told:
        return None
    aid, said = latest.side(trial.seat).aid, []
    # A bot's help is not worth stepping on a turning point, or on a change, for.
    is_news = trial.final or trial.script or trial.if_won
    if aid and (aid.helper in scene.people or not is_news):
        lines = tale.lines("help_failure" if latest.behind == trial.seat else "help_success")
        said.append(tale.fresh(lines, who=tale.name(aid.helper)))
    said += [tale.line("out", who=tale.name(seat)) for seat in players if players[seat].out]
    # A scene with consequences of its own needs no twist.
    plain = aid or not (trial.own or tale.pack.beats)
    twist: Twisting = "never" if plain else "always" if trial.own else "sometimes"
    outcome = outcome_of(latest, trial.seat, twist=twist)
    standing = [seat for seat in players if players[seat].standing]
    return results.tell_result(tale, outcome, standing, joined(*said))


def _hint(scene: StackScene) -> Step | None:
    for seat in scene.view.players:
        kinds = decisions(scene.view, seat, has_spoken=seat in scene.speakers)
        if seat in scene.people and (hint := next_hint(scene, seat, kinds, hint_for)):
            return Step(hint=hint[0], notes={**scene.notes, "hints": hint[1]})
    return None


def _hear_proposal(scene: StackScene, tale: Tale) -> Step | None:
    """Make way for a player who would rather try something else, unless the scene is binding."""
    view, trial = scene.view, tale.memory.trial
    sheet = view.players.get(trial.seat) if trial else None
    if not (trial and sheet and sheet.proposal) or trial.told:
        return None
    contest = view.contest(trial.seat)
    is_open = contest is not None and contest.number == trial.number
    if trial.binding and trial.attempt == sheet.proposal.text:
        return Step(move=moves.Dismiss(player=trial.seat))
    if trial.binding and is_open and contest and not contest.shown:
        return planner.take_as_answer(tale, sheet.proposal.text)
    for offer in scene.offers:
        if isinstance(offer.move, moves.Withdraw) and offer.move.player == trial.seat:
            return Step(move=offer.move)
    return None


def _go_on(scene: StackScene, tale: Tale) -> Step | None:
    view, trial = scene.view, tale.memory.trial
    if trial and trial.final and _settled(scene, tale):
        return _finish(scene, tale, finale_won=trial.won)
    if step := _bring_back(scene, tale):
        return step
    free = free_seats(view)
    ready = [seat for seat in free if seat in scene.people]
    proposers = [seat for seat in free if view.players[seat].proposal]
    if not free or (view.waiting_on and not (ready or proposers)):
        return None
    if step := planner.interlude(tale):
        return step
    if planner.at_finale(tale):
        return _call(scene, tale, spotlight(scene, proposers or ready or free), final=True)
    if proposers:
        return _call_own(scene, tale, proposers[0])
    return _call(scene, tale, spotlight(scene, free), final=False)


def _bring_back(scene: StackScene, tale: Tale) -> Step | None:
    """Deal in whoever is out, and introduce their new character once there is one."""
    newcomers, players = scene.notes["newcomers"], scene.view.players
    for seat, sheet in players.items():
        if sheet.out:
            notes = tale.notes(newcomers=[*newcomers, seat])
            return Step(move=moves.DealIn(player=seat), notes=notes)
    for seat in newcomers:
        if seat in players and players[seat].standing:
            tale.memory.mates.pop(seat, None)
            welcome = "newcomer" if players[seat].character.name else "stranger"
            step = tale.tell(tale.line(welcome, who=tale.name(seat)))
            return replace(step, notes=tale.notes(newcomers=[s for s in newcomers if s != seat]))
    return None


def _call(scene: StackScene, tale: Tale, seat: Seat, *, final: bool) -> Step:
    view, sheet = scene.view, scene.view.players[seat]
    details = {"trade": sheet.character.occupation, "look": sheet.character.appearance}
    call = planner.call(
        tale, seat, view.calls + 1, final=final, details=details, fits=suited_to(sheet)
    )
    acts = call.scene.contest == "action" and call.scene.as_stat in sheet.usable
    assert tale.memory.trial is not None
    tale.memory.trial.perilous = not acts
    if sheet.proposal:  # Made too late to change the scene, so it is how they meet it.
        tale.memory.trial.attempt = sheet.proposal.text
    # With the call, a hint cannot come after the answer.
    hint, notes = None, tale.notes()
    kinds = on_being_called(view, "act" if acts else "resist")
    if seat in scene.people and (due := next_hint(scene, seat, kinds, hint_for)):
        hint, notes["hints"] = due
    move = (
        moves.CallAction(player=seat, stat=call.scene.as_stat, text=call.text)
        if acts
        else moves.CallResist(players=(seat,), text=call.text)
    )
    return Step(
        move=move,
        hint=hint,
        notes=notes,
        board=tuple(tale.board),
        cue=call.cue,
        # A person who has yet to place gets a while to, but cannot hold up the rest.
        patient=not scene.people.isdisjoint(view.waiting_on),
    )


def _call_own(scene: StackScene, tale: Tale, seat: Seat) -> Step:
    sheet = scene.view.players[seat]
    assert sheet.proposal is not None
    wanted = sheet.proposal.stat
    stat = wanted if wanted and wanted in sheet.usable else tale.picker.chance.choice(sheet.usable)
    number, attempt = scene.view.calls + 1, sheet.proposal.text
    planner.call_own(tale, seat, number, attempt, SUIT_OF[stat], named=stat == wanted)
    return Step(move=moves.CallAction(player=seat, stat=stat), notes=tale.notes())


def _finish(scene: StackScene, tale: Tale, *, finale_won: bool) -> Step:
    achieved = finale_won or results.is_ahead(tale, CARRIES_THE_DAY)
    if not tale.memory.ending:
        return results.tell_ending(tale, achieved=achieved)
    # If its ending has been undone, someone may well want to undo more.
    again = "ended" in scene.notes
    return Step(move=End(achieved=achieved), notes=tale.notes(ended=True), patient=again)
