"""How the referee speaks: in whole messages, put into a reader's language at the last moment.

A message is one or more whole sentences, or a term, with `{blanks}` for its values. Its English is
its id in a gettext catalog, so it is always a literal, and is never glued from fragments.
"""

from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from functools import lru_cache
from gettext import NullTranslations
from string import Formatter
from typing import Literal, assert_never

from facedown.engine.cards import JOKER, Card
from facedown.engine.frozen import Frozen


class Who(str):
    """A seat inside a message. Games know no names, so the reader's table fills this in."""

    __slots__ = ()


class Message(Frozen):
    id: str
    values: Mapping[str, "Words"]
    plural: str | None = None
    """The id for other counts than one. The count is the value called `n`."""
    context: str | None = None
    """Tells translators apart two messages that are alike in English."""

    def __str__(self) -> str:
        return plainly(self)

    def __hash__(self) -> int:
        return hash(self.id)


class Series(Frozen):
    """Things in a row, joined as the reader's language joins them."""

    items: tuple["Words", ...]
    joint: Literal["and", "or", "comma", "sentence"]

    def pieces(self, language: "Language") -> Iterator["Words"]:
        """The items, and what goes between them."""
        between = "sentence" if self.joint == "sentence" else "comma"
        for place, item in enumerate(self.items, 1):
            if place > 1:
                yield language.joint(self.joint if place == len(self.items) else between)
            yield item

    def __str__(self) -> str:
        return plainly(self)


class Amount(Frozen):
    """A number that is long or has decimals, which languages write in different ways."""

    value: float
    pattern: str

    def __str__(self) -> str:
        return plainly(self)


Words = Message | Series | Amount | str | int
"""A `str` is a `Who`, a `Card`, or what somebody typed. That is never translated."""


class Language(Frozen, eq=False):
    code: str
    """As a browser writes it, such as `pt-BR`."""
    locale: str
    """Babel's name for its way with numbers and dates."""
    direction: str
    catalog: NullTranslations
    joints: Mapping[str, str]
    """What goes between the items of a list."""

    def pattern(self, message: Message) -> str:
        """The message in this language, with its blanks still empty."""
        if message.plural is not None:
            count = message.values["n"]
            assert isinstance(count, int)
            return self.catalog.ngettext(message.id, message.plural, count)
        if message.context is not None:
            return self.catalog.pgettext(message.context, message.id)
        return self.catalog.gettext(message.id)

    def joint(self, kind: str) -> str:
        if kind == "sentence":  # to gettext, an empty translation is a missing one
            return self.pattern(_BETWEEN_SENTENCES).strip("∅")
        return self.joints[kind]

    def number(self, amount: Amount) -> str:
        from babel.numbers import format_decimal  # few pages need it, and it is slow to import

        return format_decimal(amount.value, amount.pattern, self.locale)

    def day(self, day: date) -> str:
        from babel.dates import format_date

        return format_date(day, "long", self.locale)


ENGLISH = Language(
    code="en",
    locale="en_GB",
    direction="ltr",
    catalog=NullTranslations(),
    joints={"comma": ", ", "and": " and ", "or": " or "},
)


def _(id: str, /, **values: Words) -> Message:
    return Message(id=id, values=values)


def ngettext(id: str, plural: str, n: int, /, **values: Words) -> Message:
    return Message(id=id, plural=plural, values={"n": n, **values})


def pgettext(context: str, id: str, /, **values: Words) -> Message:
    return Message(id=id, context=context, values=values)


def N_(id: str, /) -> str:  # noqa: N802 (gettext's usual name for it)
    """Marks English that must stay a `str`, such as a house rule's title in a pydantic field."""
    return id


def marked(id: str) -> Message:
    """The message that `N_` marked."""
    return Message(id=id, values={})


def amount(value: float, pattern: str = "#,##0") -> Amount:
    """The pattern is Unicode's: `0.0` has one decimal, and `0.#` one if it is not nought."""
    return Amount(value=value, pattern=pattern)


def listed(items: Iterable[Words], joint: Literal["and", "or", "comma"] = "and") -> Series:
    return Series(items=tuple(items), joint=joint)


def sentences(*whole: Words | None) -> Series:
    """One after another, leaving out any that is missing. Each must make sense by itself."""
    return Series(items=tuple(filter(None, whole)), joint="sentence")


Tone = Literal["plain", "good", "bad", "hint"]


class Told(Frozen):
    """What is told of an event. Anyone may come to read it, so it never holds a card's secret."""

    words: Words
    tone: Tone = "plain"


class Credit(Frozen):
    """A heading of the closing credits, and the lines under it."""

    heading: Words
    lines: tuple[Words, ...]


def told(words: Words, tone: Tone = "plain") -> Told:
    return Told(words=words, tone=tone)


_BETWEEN_SENTENCES = pgettext("between sentences; write ∅ for nothing", " ")


def spelt(words: Words, language: Language) -> Iterator[str]:
    """In pieces of text, among which seats and cards stay recognisable."""
    match words:
        case str():
            yield words
        case int():
            yield str(words)
        case Amount():
            yield language.number(words)
        case Message():
            for text, blank, _spec, _conversion in Formatter().parse(language.pattern(words)):
                yield text
                if blank:
                    yield from spelt(words.values[blank], language)
        case Series():
            for piece in words.pieces(language):
                yield from spelt(piece, language)
        case _:
            assert_never(words)


def plainly(
    words: Words, names: Mapping[str, str] | None = None, language: Language = ENGLISH
) -> str:
    match words:
        case Message():
            values = {}
            for blank, value in words.values.items():
                values[blank] = plainly(value, names, language)
            return language.pattern(words).format_map(values)
        case Who() if names is not None:
            return names[words]
        case Card():
            return _plain_card(words, language)
        case Series():
            return "".join([plainly(piece, names, language) for piece in words.pieces(language)])
        case Amount():
            return language.number(words)
        case _:
            return str(words)


@lru_cache(maxsize=512)  # saves a tenth of a first search
def _plain_card(card: Card, language: Language) -> str:
    return plainly(card_name(card), None, language)


_RANKS = {"A": _("ace"), "J": _("jack"), "Q": _("queen"), "K": _("king"), "X": _("joker")}
_INDICES: Mapping[str, Words] = {
    "A": pgettext("in the corner of an ace", "A"),
    "J": pgettext("in the corner of a jack", "J"),
    "Q": pgettext("in the corner of a queen", "Q"),
    "K": pgettext("in the corner of a king", "K"),
    JOKER: "★",
}
SUIT_NAMES = {"C": _("clubs"), "D": _("diamonds"), "H": _("hearts"), "S": _("spades")}


def card_index(rank: str) -> Words:
    """A rank as the corner of its card shows it."""
    return _INDICES.get(rank, rank)


def card_name(card: Card) -> Message:
    return _("{rank} of {suit}", rank=_RANKS.get(card.rank, card.rank), suit=SUIT_NAMES[card.suit])
