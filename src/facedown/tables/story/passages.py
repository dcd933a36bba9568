"""A story as a book sets it: people's lines, with the referee's arithmetic gathered between."""

from collections.abc import Callable, Iterable, Iterator

from facedown.engine.frozen import Frozen
from facedown.engine.words import Message, Told, _
from facedown.tables.story.entries import Entry

_STRIDE = 25
"""Entries after which a passage is given, even an empty one, so that its writer can rest."""
_LONGEST_FOLD = 40


class Passage(Frozen):
    at: int = 0
    line: Entry | None = None
    news: tuple[Told, ...] = ()
    """What the referee says that belongs to the story, such as who a new character is."""
    arithmetic: tuple[Told, ...] = ()

    @property
    def verdict(self) -> Message | None:
        """What the arithmetic came to, if anything."""
        tones = {told.tone for told in self.arithmetic}
        if "good" in tones:
            return _("Mixed fortunes") if "bad" in tones else _("It goes well")
        return _("It goes badly") if "bad" in tones else None


def passages(
    entries: Iterable[Entry], is_news: Callable[[Entry], bool] = lambda _: False
) -> Iterator[Passage]:
    """Table talk is left out, and so is whatever was undone."""
    fold: list[Told] = []
    began = 0
    for count, entry in enumerate(entries, 1):
        if count % _STRIDE == 0:
            yield Passage()
        if entry.empty or entry.undone or entry.aside:
            continue
        line = entry if entry.text or entry.picture else None
        news = entry.told if entry.told and is_news(entry) else ()
        if fold and (line or news or len(fold) >= _LONGEST_FOLD):
            yield Passage(at=began, arithmetic=tuple(fold))
            fold.clear()
        if line or news:
            yield Passage(at=entry.at, line=line, news=news)
        if not news:
            began = began if fold else entry.at
            fold += entry.told
    if fold:
        yield Passage(at=began, arithmetic=tuple(fold))
