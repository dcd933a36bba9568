"""How the referee speaks: sentences in which seats and cards stay recognisable."""

from collections.abc import Iterable, Mapping
from typing import Literal

from facedown.engine.cards import Card
from facedown.engine.frozen import Frozen
from facedown.engine.parts import Seat


class Who(str):
    """A seat inside a sentence. Games know no names, so the table fills this in."""

    __slots__ = ()


Words = tuple[str, ...]
"""A sentence in parts, each plain text, a `Who` or a `Card`."""

Tone = Literal["plain", "good", "bad"]


class Told(Frozen):
    """What everyone is told of an event. There is one story, so this never holds a secret."""

    words: Words
    tone: Tone = "plain"


class Credit(Frozen):
    """A heading of the closing credits, and the lines under it."""

    heading: Words
    lines: tuple[Words, ...]


def told(*words: str, tone: Tone = "plain") -> Told:
    return Told(words=words, tone=tone)


def listed(items: Iterable[str]) -> Words:
    """The items with commas between them, and "and" before the last."""
    parts = [part for item in items for part in (", ", item)][1:]
    if len(parts) > 1:
        parts[-2] = " and "
    return tuple(parts)


def plainly(words: Words, names: Mapping[Seat, str]) -> str:
    return "".join(
        [names[w] if isinstance(w, Who) else w.name if isinstance(w, Card) else w for w in words]
    )
