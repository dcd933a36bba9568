"""Draws from a pack so that nothing repeats until its list is used up."""

import random
import zlib
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Generic, TypeVar

from facedown.engine.improv.packs.fields import BLANK, Entry
from facedown.engine.improv.packs.pack import Pack
from facedown.engine.text import MAX_POST

P = TypeVar("P", bound=Pack)
T = TypeVar("T", bound=Entry | str)


class Picker(Generic[P]):
    def __init__(self, pack: P, used: Counter[int], chance: random.Random) -> None:
        self.pack = pack
        self.chance = chance
        self.drawn: list[int] = []
        """Marks of what was drawn here. They count as `used` once the move is made."""
        self.used = used

    def draw(self, entries: Sequence[T]) -> T:
        """One of the entries that this game has seen least."""
        entry = self.chance.choice(entries)
        # One that is unseen will do, and mostly saves looking through the rest.
        if self._uses(entry):
            uses = list(map(self._uses, entries))
            fewest = min(uses)
            entry = self.chance.choice(
                [e for e, n in zip(entries, uses, strict=True) if n == fewest]
            )
        self.drawn.append(mark(entry))
        return entry

    def fresh(self, lines: Sequence[str]) -> str:
        """One that this game has not seen, or else nothing."""
        if not lines:
            return ""
        # One that is unseen will do, as in `draw`.
        if not self.has_seen(line := self.chance.choice(lines)):
            return self.take(line)
        unseen = [line for line in lines if not self.has_seen(line)]
        return self.take(self.chance.choice(unseen)) if unseen else ""

    def has_seen(self, line: str) -> bool:
        return mark(line) in self.used or mark(line) in self.drawn

    def take(self, line: str) -> str:
        self.drawn.append(mark(line))
        return line

    def put_back(self) -> None:
        """The latest draw was not wanted, so it does not count as seen."""
        self.drawn.pop()

    def _uses(self, entry: Entry | str) -> int:
        its = mark(entry)
        return self.used.get(its, 0) + self.drawn.count(its)


def fill(text: str, blanks: Mapping[str, str]) -> str:
    """Fill in blanks such as `{foe}`, with a capital where one starts a sentence.

    Long names in many blanks could outgrow a post, so the result is cut to that length.
    """
    pieces, last = _cut_up(text)
    filled = ""
    for before, blank, name, starts in pieces:
        word = blanks.get(blank) or blanks.get(name, f"{{{blank}}}")
        filled += before + (word[:1].upper() + word[1:] if starts else word)
    return (filled + last)[:MAX_POST]


@lru_cache(maxsize=4096)  # a regular expression for each line is a tenth of a simulated move
def _cut_up(text: str) -> tuple[list[tuple[str, str, str, bool]], str]:
    """For each blank: the text before it, itself, its name, and whether it starts a sentence."""
    pieces, at = [], 0
    for blank in BLANK.finditer(text):
        before = text[: blank.start()].rstrip()
        # A person's name stays as they typed it.
        starts = blank[1] != "who" and (not before or before[-1] in ".!?“«¿¡")
        pieces.append((text[at : blank.start()], blank[0][1:-1], blank[1], starts))
        at = blank.end()
    return pieces, text[at:]


@lru_cache(maxsize=4096)  # saves a sixth of a simulated move in Adventure
def mark(entry: Entry | str) -> int:
    # By content, not by place, so that marks stay true when a pack is edited.
    return zlib.crc32((entry if isinstance(entry, str) else entry.model_dump_json()).encode())
