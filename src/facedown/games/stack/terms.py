"""What STACK's things are called."""

from facedown.engine.words import Message, _, pgettext

TERMS: dict[str, Message] = {
    "strength": _("Strength"),
    "toughness": _("Toughness"),
    "agility": _("Agility"),
    "charm": _("Charm"),
    "keenness": _("Keenness"),
    "character": pgettext("a kind of idea", "Character"),
    "opening": pgettext("a kind of idea", "Opening"),
    "obstacle": pgettext("a kind of idea", "Obstacle"),
    "twist": pgettext("a kind of idea", "Twist"),
    "finale": pgettext("a kind of idea", "Finale"),
}
