"""Story packs: the built-in ones, and the reader for those that people write."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from facedown.engine.improv.pack import Pack
from facedown.packs.reader import read_folder

__all__ = ["OnOffer", "built_in", "read_folder"]

BUILT_IN_FOLDER = Path(__file__).with_name("builtin")


@cache  # reading them takes over a tenth of a second
def built_in() -> dict[str, Pack]:
    """The packs that come with Facedown, by id."""
    return read_folder(BUILT_IN_FOLDER)[0]


class OnOffer(Mapping[str, Pack]):
    """The built-in packs and the host's own. Reading ours is a tenth of a start, so it waits."""

    def __init__(self, own: Mapping[str, Pack]) -> None:
        self._own = own

    def __getitem__(self, name: str) -> Pack:
        return self._own[name] if name in self._own else built_in()[name]

    def __iter__(self) -> Iterator[str]:
        return iter({**built_in(), **self._own})

    def __len__(self) -> int:
        return len({*self})
