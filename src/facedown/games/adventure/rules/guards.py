"""Why a move cannot be made, if it cannot. `decide` and `offers` both ask here, of a view."""

from facedown.engine.errors import Refused
from facedown.games.adventure.state import FORCE
from facedown.games.adventure.view import AdventureView, is_job

_NOT_BEGUN = "The journey has not begun: the Adventurer must first say where they are going."


def against_begin(view: AdventureView) -> Refused | None:
    if view.seat != view.adventurer:
        return Refused("wrong_role", "Only the Adventurer can begin the journey.")
    if view.phase != "setup":
        return Refused("wrong_phase", "The journey has already begun.")
    if view.mc is None:
        return Refused("no_mc", "The journey cannot begin until someone is the MC.")
    return None


def against_propose(view: AdventureView) -> Refused | None:
    if view.phase == "setup":
        return Refused("wrong_phase", _NOT_BEGUN)
    if view.phase == "failure":
        return Refused("wrong_phase", "A failure needs no card, so it is described, not proposed.")
    if view.seat != view.speaker:
        return Refused("not_your_turn", f"It is not your turn to say what the {view.phase} is.")
    return None


def against_draw(view: AdventureView) -> Refused | None:
    if view.seat != view.mc:
        return Refused("wrong_role", "Only the MC can draw a card.")
    if view.phase == "setup":
        return Refused("wrong_phase", _NOT_BEGUN)
    if view.phase == "failure":
        return Refused("wrong_phase", "A failure takes no card. First say how it went wrong.")
    if view.speaker is None:
        return Refused("no_adventurer", "There is no attempt until someone is the Adventurer.")
    return None


def against_final(view: AdventureView) -> Refused | None:
    if view.phase != "attempt":
        return Refused("wrong_phase", "Only an attempt can be the final one, never an obstacle.")
    if view.options.legs is not None:
        return Refused("house_rule", "At this table the number of legs decides the final attempt.")
    return None


def against_describe(view: AdventureView) -> Refused | None:
    if view.phase != "failure":
        return Refused("wrong_phase", "There is no failure to describe just now.")
    if view.seat not in (view.force, view.mc):
        return Refused("not_your_turn", "Only the Force whose turn it is, or the MC, can say that.")
    return None


def against_pass(view: AdventureView) -> Refused | None:
    if not is_job(view.phase):
        return Refused("wrong_phase", "The Forces have no job in hand just now.")
    if view.seat not in (view.force, view.mc):
        return Refused("not_your_turn", "Only the Force whose turn it is, or the MC, can pass.")
    if FORCE.id not in view.roles.values():
        return Refused("no_force", "There is no Force to take the job, so it stays with the MC.")
    return None


def against_refer(view: AdventureView) -> Refused | None:
    if view.seat != view.mc:
        return Refused("wrong_role", "Only the MC can choose which Force does a job.")
    return against_pass(view)
