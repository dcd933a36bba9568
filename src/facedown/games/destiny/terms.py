"""What the game calls its suits, difficulties, outcomes and kinds of idea."""

from facedown.engine.words import Message, Words, _, pgettext
from facedown.games.destiny.outcomes import Difficulty
from facedown.games.destiny.suits import Suit

TERMS: dict[str, Message] = {
    "mental": pgettext("a kind of challenge", "mental"),
    "social": pgettext("a kind of challenge", "social"),
    "spiritual": pgettext("a kind of challenge", "spiritual"),
    "physical": pgettext("a kind of challenge", "physical"),
    "easy": pgettext("difficulty", "easy"),
    "typical": pgettext("difficulty", "typical"),
    "hard": pgettext("difficulty", "hard"),
    "yes_and": pgettext("outcome", "Yes, and"),
    "yes": pgettext("outcome", "Yes"),
    "yes_but": pgettext("outcome", "Yes, but"),
    "no_and": pgettext("outcome", "No, and"),
    "no": pgettext("outcome", "No"),
    "no_but": pgettext("outcome", "No, but"),
    "bennie": pgettext("outcome", "Bennie"),
    "character": pgettext("a kind of idea", "Character"),
    "opening": pgettext("a kind of idea", "Opening"),
    "beat": pgettext("a kind of idea", "Beat"),
    "twist": pgettext("a kind of idea", "Twist"),
    "finale": pgettext("a kind of idea", "Finale"),
}


def a_challenge(difficulty: Difficulty, suit: Suit) -> Message:
    """What a challenge is called within a sentence."""
    match difficulty:
        case "easy":
            return _("an easy {suit} challenge", suit=TERMS[suit])
        case "typical":
            return _("a typical {suit} challenge", suit=TERMS[suit])
        case "hard":
            return _("a hard {suit} challenge", suit=TERMS[suit])


UNNAMED = "a knack for this"
"""The source that is offered to someone who has written no competency down."""


def source(name: str) -> Words:
    """What somebody typed stays as it is. The stand-in for it is translated."""
    return pgettext("a skill that nobody named", "a knack for this") if name == UNNAMED else name
