"""The tutorial: a line from the narrator the first time that a person meets each decision."""

from collections.abc import Iterator

from facedown.engine.parts import Seat
from facedown.games.stack import guards
from facedown.games.stack.view import StackView

HINTS = {
    "place": "Lay one card under a stat: that is what anyone can see of you. High is good. "
    "The other card stays secret.",
    "act": "Your stat meets a blind card, and the higher wins. An open stat takes your secret "
    "card for good. Failing an action costs nothing.",
    "resist": "Resist with any stat that you can find an excuse for. Lose, and it turns face "
    "down. Lose all five, and you are out.",
    "settle": "You are behind. Wait a moment in case a friend helps, or take the loss.",
    "accept": "Help with an action costs you both the stat that you used. Is this worth it?",
    "help": "You can add one of your stats to a friend’s total. It turns face down, win or lose.",
    "propose": "You need not wait for me. Try something of your own whenever you like, even "
    "in place of what I have called.",
}
_CONTESTS_BEFORE_PROPOSING = 4


def decisions(view: StackView, seat: Seat) -> Iterator[str]:
    """The kinds of decision that are before this player now."""
    sheet, contest = view.players[seat], view.contest(seat)
    if not sheet.placed:
        yield "place"
    elif contest is None:
        if any(other.behind for other in view.contests) and not guards.to_entering(view, seat):
            yield "help"
        if sheet.standing and not view.contests and view.calls >= _CONTESTS_BEFORE_PROPOSING:
            yield "propose"
    elif contest.behind == seat:
        yield "accept" if contest.pledges else "settle"
    elif seat in contest.awaited:
        yield "act" if contest.side(seat).acts else "resist"
