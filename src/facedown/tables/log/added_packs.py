"""The packs that have been added to one table. The log holds each as it was typed."""

from collections import ChainMap
from collections.abc import Mapping

from facedown.engine.frozen import replace
from facedown.engine.improv.packs.pack import Pack
from facedown.packs.problems import BadPack
from facedown.packs.reader import read_text
from facedown.tables import events as e
from facedown.tables.library import Library
from facedown.tables.pacing import aside


class AddedPacks:
    def __init__(self) -> None:
        self.sources: dict[str, str] = {}
        """By id."""
        self._read: dict[str, Pack | None] = {}
        """By source. None for one that this release cannot read, which is passed over."""
        self._library: Library | None = None

    @property
    def packs(self) -> Mapping[str, Pack]:
        """Those that have been read, which after `settle` is all of them."""
        read = {id: self._read.get(source) for id, source in self.sources.items()}
        return {id: pack for id, pack in read.items() if pack is not None}

    def beside(self, library: Library) -> Library:
        """The server's library with these in it, and the very same one until they change."""
        if not self.sources:
            return library
        if self._library is None:
            packs = ChainMap(dict(self.packs), library.packs)  # type: ignore[arg-type]
            self._library = replace(library, packs=packs)
        return self._library

    def note(self, event: e.PackAdded | e.PackRemoved) -> None:
        self._read.pop(self.sources.pop(event.pack, ""), None)
        if isinstance(event, e.PackAdded) and event.source:  # or else it has been erased
            self.sources[event.pack] = event.source
        self._library = None

    async def settle(self) -> None:
        """Read each once, on another thread."""
        for source in [source for source in self.sources.values() if source not in self._read]:
            self._read[source] = await aside(_pack_in, source)
            self._library = None


def _pack_in(source: str) -> Pack | None:
    try:
        return read_text(source)
    except BadPack:
        return None
