"""What a seat can do now."""

from collections.abc import Iterator

from facedown.engine.base import Offer, Seat
from facedown.engine.frozen import Frozen
from facedown.games.adventure.moves import Begin, Describe, Draw, Pass, Propose, Refer
from facedown.games.adventure.rules import guards
from facedown.games.adventure.rules.rotation import force_after
from facedown.games.adventure.rules.stakes import stakes
from facedown.games.adventure.state import UNWRITTEN
from facedown.games.adventure.view import AdventureView


class Passing(Frozen):
    force: Seat
    """Who will have the job."""


def offers(view: AdventureView) -> Iterator[Offer]:
    due = view.seat in view.waiting_on
    # Each card asks a new question. A proposal does not, so it never spoils the MC's tap.
    question = f"{view.phase}-{view.cards_left}"
    if not guards.against_begin(view):
        begin = Begin(origin=UNWRITTEN.origin, destination=UNWRITTEN.destination, prompt=question)
        yield Offer(move=begin, due=True)
    if not guards.against_draw(view):
        for final in (False,) if guards.against_final(view) else (False, True):
            outcome = stakes(view.phase, view.successes, view.options.legs, final=final)
            yield Offer(move=Draw(final=final, prompt=question), outcome=outcome, due=due)
    if not guards.against_propose(view):
        propose = Propose(prompt=f"{question}-{view.proposals}")
        yield Offer(move=propose, outcome=view.at_stake, due=view.proposal is None)
    if not guards.against_describe(view):
        yield Offer(move=Describe(prompt=question), due=due)
    if not guards.against_pass(view):
        yield from _referrals(view, f"{question}-{view.referrals}")


def _referrals(view: AdventureView, prompt: str) -> Iterator[Offer]:
    assert view.force is not None
    following = force_after(view.roles, view.force)
    yield Offer(move=Pass(prompt=prompt), outcome=Passing(force=following))
    if not guards.against_refer(view):
        refer = Refer(force=following, prompt=prompt)
        forces = tuple(seat for seat in view.roles if not guards.against_force(view, seat))
        yield Offer(move=refer, choices={"force": forces})
