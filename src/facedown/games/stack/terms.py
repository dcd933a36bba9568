"""What STACK's things are called."""

from facedown.engine.words import Message, _

TERMS: dict[str, Message] = {
    "strength": _("Strength"),
    "toughness": _("Toughness"),
    "agility": _("Agility"),
    "charm": _("Charm"),
    "keenness": _("Keenness"),
}
