"""Messages as HTML, in one language. Each template environment has its own `Wording`."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup, escape

from facedown.engine.base import Seat
from facedown.engine.cards import JOKER, Card
from facedown.engine.words import (
    Language,
    Message,
    Series,
    Who,
    Words,
    _,
    card_name,
    listed,
    plainly,
    spelt,
)
from facedown.web.render import markup

_EMPHASIS = re.compile(r"&lt;(/?(?:b|i|em|strong|small))&gt;")
_NOBODY: Mapping[Seat, str] = {}


class Wording:
    """A catalog's text is escaped like any other. Only bare tags of emphasis get through."""

    def __init__(self, language: Language) -> None:
        self.language = language

    def gettext(self, id: str, /, **values: Any) -> Markup:
        return self._filled(self.language.catalog.gettext(id), values)

    def ngettext(self, id: str, plural: str, n: int, /, **values: Any) -> Markup:
        return self._filled(self.language.catalog.ngettext(id, plural, n), {"n": n, **values})

    def pgettext(self, context: str, id: str, /, **values: Any) -> Markup:
        return self._filled(self.language.catalog.pgettext(context, id), values)

    def words(self, words: Words, names: Mapping[Seat, str] = _NOBODY) -> Markup:
        """What the referee said, with names and cards drawn in."""
        pieces = spelt(words, self.language)
        return Markup("".join([self._piece(piece, names) for piece in pieces if piece]))

    def listed(self, items: Iterable[Words], joint: Any = "and") -> Markup:
        return self.words(listed(items, joint))

    def everyone(self, seats: Iterable[Seat], names: Mapping[Seat, str]) -> Markup:
        return self.words(listed(map(Who, seats)), names)

    def card(self, card: Card, classes: str = "") -> Markup:
        """A card face up. A screen reader hears it as one name."""
        classes = " ".join(filter(None, ("card", "red" * card.red, classes)))
        label = plainly(card_name(card), None, self.language)
        face = f"<b>{'★' if card.rank == JOKER else card.rank}</b>{markup.suit(card.suit)}"
        return Markup(
            f'<span class="{escape(classes)}" role="img" aria-label="{escape(label)}">{face}</span>'
        )

    def percent(self, chance: float) -> Markup:
        """Never rounded to a certainty that it is not."""
        if 0 < chance < 0.005:
            return self.words(_("under 1%"))
        if 0.995 <= chance < 1:
            return self.words(_("over 99%"))
        return self.words(_("{number}%", number=f"{chance * 100:.0f}"))

    def _filled(self, pattern: str, values: dict[str, Any]) -> Markup:
        safe = escape(pattern)
        if "<" in pattern:  # as Markup, it would escape the tags that are put back
            safe = Markup(_EMPHASIS.sub(r"<\1>", str(safe)))
        if not values:
            return safe
        return Markup(str.format_map(safe, {name: self._value(v) for name, v in values.items()}))

    def _value(self, value: object) -> str:
        if isinstance(value, Markup):
            return value
        return self.words(value) if isinstance(value, (Message, Series)) else escape(value)

    def _piece(self, piece: str, names: Mapping[Seat, str]) -> str:
        if isinstance(piece, Who):
            return markup.name(names[piece])
        return self.card(piece, "inline") if isinstance(piece, Card) else escape(piece)
