"""Messages as HTML, in one language. Each template environment has its own `Wording`.

Patterns and cards are cached here, as names, quoted fields and macros are elsewhere. None of these
small caches saves a tenth of drawing by itself, but together they save more.
"""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Any

from markupsafe import Markup, escape

from facedown.engine.base import Seat
from facedown.engine.cards import Card
from facedown.engine.characters import Characters, with_player
from facedown.engine.words import (
    Amount,
    Language,
    Message,
    Series,
    Who,
    Words,
    _,
    card_index,
    card_name,
    listed,
    plainly,
)
from facedown.web.render import markup

_EMPHASIS = re.compile(r"&lt;(/?(?:b|i|em|strong|small))&gt;")
_NOBODY: Mapping[Seat, str] = {}


class Wording:
    """A catalog's text is escaped like any other. Only bare tags of emphasis get through."""

    def __init__(self, language: Language) -> None:
        self.language = language
        self.card = lru_cache(maxsize=512, typed=True)(self._card)

    def gettext(self, id: str, /, **values: Any) -> Markup:
        return self._filled(self.language.catalog.gettext(id), values)

    def ngettext(self, id: str, plural: str, n: int, /, **values: Any) -> Markup:
        return self._filled(self.language.catalog.ngettext(id, plural, n), {"n": n, **values})

    def pgettext(self, context: str, id: str, /, **values: Any) -> Markup:
        return self._filled(self.language.catalog.pgettext(context, id), values)

    def words(self, words: Words, names: Mapping[Seat, str] = _NOBODY) -> Markup:
        """What the referee said, with names and cards drawn in."""
        return Markup(self._html(words, names))

    def listed(self, items: Iterable[Words], joint: Any = "and") -> Markup:
        return self.words(listed(items, joint))

    def everyone(self, seats: Iterable[Seat], names: Mapping[Seat, str]) -> Markup:
        return self.words(listed(map(Who, seats)), names)

    def in_character(self, names: Mapping[Seat, str], characters: Characters) -> Mapping[Seat, str]:
        """People's names as the referee says them."""
        both = {
            seat: plainly(with_player(seat, character), names, self.language)
            for seat, character in characters.items()
        }
        return {**names, **both} if both else names

    def index(self, rank: str) -> Markup:
        return self.words(card_index(rank))

    def _card(self, card: Card, classes: str = "") -> Markup:
        """A card face up. A screen reader hears it as one name."""
        classes = " ".join(filter(None, ("card", "red" * card.red, classes)))
        label = plainly(card_name(card), None, self.language)
        face = f"<b>{self.index(card.rank)}</b>{markup.suit(card.suit)}"
        return Markup(
            f'<span class="{escape(classes)}" role="img" aria-label="{escape(label)}">{face}</span>'
        )

    def percent(self, chance: float) -> Markup:
        """Never rounded to a certainty that it is not."""
        if 0 < chance < 0.005:
            return self.words(_("under 1%"))
        if 0.995 <= chance < 1:
            return self.words(_("over 99%"))
        return self.words(_("{number}%", number=round(chance * 100)))

    def _filled(self, pattern: str, values: dict[str, Any]) -> Markup:
        if not values:
            return _emphasised(pattern)
        for name, value in values.items():
            if not isinstance(value, (Markup, int)):
                worded = isinstance(value, (Message, Series, Amount))
                values[name] = self._html(value, _NOBODY) if worded else escape(value)
        return Markup(str.format_map(_emphasised(pattern), values))

    def _html(self, words: Words, names: Mapping[Seat, str]) -> str:
        match words:
            case Message():
                values = {}
                for name, value in words.values.items():
                    values[name] = self._html(value, names)
                return str.format_map(_escaped(self.language.pattern(words)), values)
            case Who():
                return markup.name(names[words])
            case Card():
                return self.card(words, "inline")
            case Series():
                return "".join([self._html(piece, names) for piece in words.pieces(self.language)])
            case Amount():
                return escape(self.language.number(words))
            case int():
                return str(words)
            case _:
                return escape(words)


_escaped = lru_cache(maxsize=2048, typed=True)(escape)


@lru_cache(maxsize=2048, typed=True)
def _emphasised(pattern: str) -> Markup:
    # As Markup, it would escape the tags that are put back.
    return Markup(_EMPHASIS.sub(r"<\1>", str(escape(pattern))))
