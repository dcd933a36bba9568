"""The tutorial: one line for each kind of decision, the first time that a person meets it."""

from collections.abc import Iterator

from facedown.engine.words import _
from facedown.games.destiny.state import HouseRules, Sheet

HINTS = {
    "create": _(
        "Pick a strong suit, of which you will hold three cards, and a weak one, of which "
        "you will hold one."
    ),
    "play": _(
        "Pick a card. Each shows what it would do. You get no more until all are gone, so "
        "lose the small things and save your best."
    ),
    "invoke": _(
        "If a competency or a special item fits, call on it: the challenge gets one step easier."
    ),
    "invoke_stacks": _(
        "If a competency or a special item fits, call on it: the challenge gets one step easier. "
        "At this table bennies can add more steps."
    ),
    "propose": _(
        "You need not wait to be asked. Try something of your own, and I will make it a challenge."
    ),
    "say": _("What you say goes into the story. To have me answer it, tap “Try something”."),
    "bennie": _("A bennie is stored luck. Spend it to make a challenge easier, or to swap a card."),
    "bennie_stacks": _(
        "A bennie is stored luck. Spend it to make a challenge easier, or to swap a card. "
        "At this table each one that you spend is a further step easier."
    ),
    "damage": _("Damage costs you a card of that suit in each new hand, until a rest mends it."),
    "refresh": _("Your hand is empty. Draw a new one now, or it comes with your next challenge."),
}


def hint_for(kind: str, rules: HouseRules) -> str:
    """The id of the hint that is true under these house rules."""
    return f"{kind}_stacks" if rules.bennies_stack and kind in ("bennie", "invoke") else kind


def decisions(sheet: Sheet | None, *, has_spoken: bool) -> Iterator[str]:
    """The kinds of decision that lie before a player, spread so that hints come one at a time."""
    if sheet is None:
        yield "create"
        return
    if sheet.challenge:
        yield "invoke" if sheet.answered and not sheet.challenge.eased else "play"
    elif sheet.answered > 2:
        yield "propose"
    if has_spoken:
        yield "say"
    if sheet.bennies:
        yield "bennie"
    if any(sheet.damage.values()):
        yield "damage"
    if sheet.can_refresh:
        yield "refresh"
