"""What is written for a speaker who only taps."""

from facedown.games.adventure.view import AdventureView

_OBSTACLES = ("Something gets in the way.", "Not so fast.", "There is trouble ahead.")
_ATTEMPTS = {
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


def plain_words(view: AdventureView) -> str:
    """It follows from the last card, and varies."""
    if not view.results:
        return "I set off."
    last = view.results[-1]
    lines = _ATTEMPTS.get(last, _OBSTACLES)
    return lines[(view.results.count(last) - 1) % len(lines)]
