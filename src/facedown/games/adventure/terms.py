"""What the results of a card, and the kinds of idea, are called."""

from facedown.engine.words import _, pgettext

TERMS = {
    "works": _("The attempt worked"),
    "fails": _("The attempt failed"),
    "arrives": _("Arrived"),
    "happens": _("The obstacle happened"),
    "fizzles": _("The obstacle fizzled"),
    "destination": pgettext("a kind of idea", "Destination"),
    "attempt": pgettext("a kind of idea", "Attempt"),
    "failure": pgettext("a kind of idea", "Failure"),
    "obstacle": pgettext("a kind of idea", "Obstacle"),
}
