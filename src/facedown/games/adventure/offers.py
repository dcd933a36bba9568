"""What a seat can do now."""

from collections.abc import Iterator

from facedown.engine.frozen import Frozen
from facedown.engine.parts import Offer, Seat
from facedown.games.adventure import guards
from facedown.games.adventure.moves import Begin, Describe, Draw, Pass, Propose, Refer
from facedown.games.adventure.rotation import force_after, forces
from facedown.games.adventure.rules import UNWRITTEN
from facedown.games.adventure.stakes import stakes
from facedown.games.adventure.view import AdventureView

_PLAIN_OBSTACLES = ("Something gets in the way.", "Not so fast.", "There is trouble ahead.")
_PLAIN_ATTEMPTS = {
    "fails": (
        "I try another way.",
        "I dust myself off, and think again.",
        "Never mind. I have a better idea.",
        "I pretend that I meant to do that.",
        "I take a deep breath, and start afresh.",
    ),
    "happens": (
        "I look for a way round.",
        "I will not be stopped by that.",
        "I make the best of it.",
        "I have come too far to turn back.",
        "I roll up my sleeves.",
    ),
    "fizzles": (
        "I press on.",
        "I keep going while my luck holds.",
        "I do not look back.",
        "I pick up the pace.",
        "I shoulder my bag again.",
    ),
}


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
        propose = Propose(text=plain_words(view), prompt=f"{question}-{view.proposals}")
        yield Offer(move=propose, outcome=view.at_stake, due=view.proposal is None)
    if not guards.against_describe(view):
        yield Offer(move=Describe(prompt=question), due=due)
    if not guards.against_pass(view):
        yield from _referrals(view, f"{question}-{view.referrals}")


def plain_words(view: AdventureView) -> str:
    """What is written for a speaker who only taps. It follows from the last card, and varies."""
    if not view.results:
        return "I set off."
    last = view.results[-1]
    lines = _PLAIN_ATTEMPTS.get(last, _PLAIN_OBSTACLES)
    return lines[(view.results.count(last) - 1) % len(lines)]


def _referrals(view: AdventureView, prompt: str) -> Iterator[Offer]:
    assert view.force is not None
    following = force_after(view.roles, view.force)
    yield Offer(move=Pass(prompt=prompt), outcome=Passing(force=following))
    if not guards.against_refer(view):
        refer = Refer(force=following, prompt=prompt)
        yield Offer(move=refer, choices={"force": forces(view.roles)})
