"""Why a move cannot be made, if it cannot. `decide` and `offers` both ask here, of a view."""

from facedown.engine.base import Seat
from facedown.engine.guards import Objection, objection
from facedown.engine.words import _
from facedown.games.adventure.state import FORCE
from facedown.games.adventure.view import AdventureView, is_job

_NOT_BEGUN = _("The journey has not begun: the Adventurer must first say where they are going.")


def against_begin(view: AdventureView) -> Objection | None:
    if view.seat != view.adventurer:
        return objection("wrong_role", _("Only the Adventurer can begin the journey."))
    if view.phase != "setup":
        return objection("wrong_phase", _("The journey has already begun."))
    if view.mc is None:
        return objection("no_mc", _("The journey cannot begin until someone is the MC."))
    return None


def against_propose(view: AdventureView) -> Objection | None:
    if view.phase == "setup":
        return objection("wrong_phase", _NOT_BEGUN)
    if view.phase == "failure":
        return objection(
            "wrong_phase", _("A failure needs no card, so it is described, not proposed.")
        )
    if view.seat == view.speaker:
        return None
    if view.phase == "obstacle":
        return objection("not_your_turn", _("It is not your turn to say what the obstacle is."))
    return objection("not_your_turn", _("It is not your turn to say what the attempt is."))


def against_draw(view: AdventureView) -> Objection | None:
    if view.seat != view.mc:
        return objection("wrong_role", _("Only the MC can draw a card."))
    if view.phase == "setup":
        return objection("wrong_phase", _NOT_BEGUN)
    if view.phase == "failure":
        return objection("wrong_phase", _("A failure takes no card. First say how it went wrong."))
    if view.speaker is None:
        return objection("no_adventurer", _("There is no attempt until someone is the Adventurer."))
    return None


def against_final(view: AdventureView) -> Objection | None:
    if view.phase != "attempt":
        return objection(
            "wrong_phase", _("Only an attempt can be the final one, never an obstacle.")
        )
    if view.options.legs is not None:
        return objection(
            "house_rule", _("At this table the number of legs decides the final attempt.")
        )
    return None


def against_describe(view: AdventureView) -> Objection | None:
    if view.phase != "failure":
        return objection("wrong_phase", _("There is no failure to describe just now."))
    if view.seat not in (view.force, view.mc):
        return objection(
            "not_your_turn", _("Only the Force whose turn it is, or the MC, can say that.")
        )
    return None


def against_pass(view: AdventureView) -> Objection | None:
    if not is_job(view.phase):
        return objection("wrong_phase", _("The Forces have no job in hand just now."))
    if view.seat not in (view.force, view.mc):
        return objection(
            "not_your_turn", _("Only the Force whose turn it is, or the MC, can pass.")
        )
    if FORCE.id not in view.roles.values():
        return objection(
            "no_force", _("There is no Force to take the job, so it stays with the MC.")
        )
    return None


def against_refer(view: AdventureView) -> Objection | None:
    if view.seat != view.mc:
        return objection("wrong_role", _("Only the MC can choose which Force does a job."))
    return against_pass(view)


def against_force(view: AdventureView, force: Seat) -> Objection | None:
    if view.roles.get(force) != FORCE.id:
        return objection("wrong_seat", _("A job can only go to one of the Forces."))
    return None
