"""The tutorial: a line for each phase, the first time that a person must speak in it."""

from facedown.engine.words import _

HINTS = {
    "setup": _("Name where you really are and a real place far away. Stuck? Ask for an idea."),
    "attempt": _(
        "Say how you get nearer, or leave it blank and I will. Red works, and black fails."
    ),
    "failure": _("The attempt has failed. Say how, and it is true: no card is needed."),
    "obstacle": _("Say what gets in the way. Red, it happens; black, it fizzles."),
}
