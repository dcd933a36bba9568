"""The tutorial: a line from the narrator the first time that a person meets each decision."""

from collections.abc import Iterator

from facedown.engine.base import Seat
from facedown.engine.words import _
from facedown.games.stack.rules import guards
from facedown.games.stack.state import StackOptions
from facedown.games.stack.view import StackView

HINTS = {
    "place": _(
        "Lay one card under a stat. The other is your secret card, and fills the next open "
        "stat that you use."
    ),
    "act": _("The higher card wins. An open stat takes your secret card, and keeps it."),
    "resist": _(
        "Resist with any stat. Lose, and it turns face down. Lose all five, and you are out."
    ),
    "settle": _(
        "Wait a moment in case a friend helps, or take the loss. "
        "Any help saves a resister’s stat, win or lose."
    ),
    "settle_burns": _(
        "Wait a moment in case a friend helps, or take the loss. "
        "At this table, help saves a resister’s stat only if it wins."
    ),
    "accept": _("Taking help costs you both a stat. Keep it for when it matters."),
    "help": _(
        "You can add a stat to a friend’s total, but you lose that stat. "
        "Any help saves a resister’s stat, win or lose."
    ),
    "help_burns": _(
        "You can add a stat to a friend’s total, but you lose that stat. "
        "At this table, help saves a resister’s stat only if it wins."
    ),
    "propose": _("You can always try something of your own in place of what I call."),
    "say": _("What you say goes into the story. To have me answer it, tap “Try something”."),
}
_CONTESTS_BEFORE_PROPOSING = 4


def hint_for(kind: str, options: StackOptions) -> str:
    """The id of the hint that is true under these house rules."""
    return f"{kind}_burns" if options.failed_rescue_burns and kind in ("settle", "help") else kind


def decisions(view: StackView, seat: Seat, *, has_spoken: bool) -> Iterator[str]:
    """The kinds of decision that are before this player now."""
    sheet, contest = view.players[seat], view.contest(seat)
    if not sheet.placed:
        yield "place"
    elif contest is None:
        if any(other.behind for other in view.contests) and not guards.against_entering(view, seat):
            yield "help"
    elif contest.behind == seat:
        yield "accept" if contest.pledges else "settle"
    elif seat in contest.awaited:
        yield "act" if contest.side(seat).acts else "resist"
    if has_spoken and sheet.standing:
        yield "say"


def on_being_called(view: StackView, answer: str) -> Iterator[str]:
    """The kinds of decision that a call to `act` or `resist` is about to put before a player."""
    yield answer
    if view.calls >= _CONTESTS_BEFORE_PROPOSING:
        yield "propose"
