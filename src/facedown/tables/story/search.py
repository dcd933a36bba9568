"""Finding the entries and pins that hold some words."""

from collections.abc import Mapping, Sequence

from facedown.engine.base import Seat
from facedown.engine.board import Pin
from facedown.engine.characters import tell_in_character
from facedown.engine.words import Language, plainly
from facedown.tables import events as e
from facedown.tables.log.history import History
from facedown.tables.pacing import Pace
from facedown.tables.story.entries import Entry, Page, entry_for
from facedown.tables.story.matching import folded
from facedown.tables.story.reader import Reader, read

_STRIDE = 16
"""Entries between looks at the pace."""


class Index:
    """Each entry's words in one language, kept once a search has reached them.

    Wording an entry takes a hundred times as long as looking through it. This only says where to
    look: what is found is read again as the reader, so it holds secrets and never gives one away.
    """

    def __init__(self, history: History, language: Language) -> None:
        self._history = history
        self._keeper = Reader(language=language, keeper=True)
        self._words: list[str | None] = []

    async def search(
        self, reader: Reader, terms: Sequence[str], before: int | None, limit: int
    ) -> Page:
        """The latest entries below `before` that hold every one of the terms."""
        history, words, pace = self._history, self._current(), Pace()
        found: list[Entry] = []
        for id in reversed(range(len(words) if before is None else min(before, len(words)))):
            if (known := words[id]) is None:
                known = words[id] = self._words_of(id)
            if _holds(known, terms):
                entry = entry_for(history, read(history, reader, id))
                if _holds(_wording(entry, history.room.names, reader.language), terms):
                    if len(found) == limit:
                        return Page(entries=found[::-1], earlier=found[-1].id)
                    found.append(entry)
            if id % _STRIDE == 0:
                await pace.keep()
        return Page(entries=found[::-1], earlier=None)

    async def prepare(self) -> None:
        """Word every entry now, while someone is still typing what to look for."""
        words, pace = self._current(), Pace()
        for id in reversed(range(len(words))):
            if words[id] is None:
                words[id] = self._words_of(id)
                await pace.keep()

    def _current(self) -> list[str | None]:
        """Forget whatever the moves since the last search may have changed."""
        history = self._history
        known, size = len(self._words), len(history.records)
        if history.retitled >= known:  # a name has changed, in any number of entries
            self._words = []
        self._words += [None] * (size - len(self._words))
        for version in range(known, size):
            for changed in history.revisions.touched.get(version, ()):
                self._words[changed] = None
        return self._words

    def _words_of(self, id: int) -> str:
        history = self._history
        record = history.records[id]
        names, language = history.room.names, self._keeper.language
        # Most moves are only cards, or only a line. Making no entry of them saves over a tenth.
        if not record.events:
            characters = history.characters_before(id)
            told = tell_in_character(
                history.games[record.game], record.plays, characters, record.seat
            )
            lines = [plainly(each.words, names, language) for each in told]
            return folded("\n".join([record.text, *lines]))
        alone = not record.plays and len(record.events) == 1
        if alone and isinstance(said := record.events[0], e.Said):
            return folded(f"{said.text}\n{said.description}")
        return _wording(entry_for(history, read(history, self._keeper, id)), names, language)


def pins_holding(pins: Sequence[Pin], terms: Sequence[str]) -> list[Pin]:
    return [p for p in pins if _holds(folded(f"{p.name}\n{p.note}\n{p.description}"), terms)]


def _holds(words: str, terms: Sequence[str]) -> bool:
    for term in terms:  # noqa: SIM110 (`all` makes a search several times slower)
        if term not in words:
            return False
    return True


def _wording(entry: Entry, names: Mapping[Seat, str], language: Language) -> str:
    told = [plainly(told.words, names, language) for told in entry.told]
    return folded("\n".join([entry.text, entry.description, *told]))
