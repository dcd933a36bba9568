"""Story packs: the built-in ones, and the reader for those that people write."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from facedown.engine.improv.packs.pack import Pack
from facedown.packs.reader import KINDS, read_folder

__all__ = ["OnOffer", "built_in", "read_folder"]

BUILT_IN_FOLDER = Path(__file__).with_name("builtin")


@cache  # reading them takes some tenths of a second
def built_in() -> dict[str, Pack]:
    """The packs that come with Facedown, by id."""
    return {file.stem: _read(file) for file in sorted(BUILT_IN_FOLDER.glob("*.toml"))}


def _read(file: Path) -> Pack:
    """The tests look for slips in ours, which is over half of the work of reading a stranger's."""
    fields = tomllib.loads(file.read_text(encoding="utf-8"))
    del fields["format"]
    kind = KINDS[fields.pop("kind")]
    return kind.model_validate(fields, context=kind.own_blanks)


class OnOffer(Mapping[str, Pack]):
    """The built-in packs and the host's own. Reading ours would slow a start, so it waits."""

    def __init__(self, own: Mapping[str, Pack]) -> None:
        self._own = own

    def __getitem__(self, name: str) -> Pack:
        return self._own[name] if name in self._own else built_in()[name]

    def __iter__(self) -> Iterator[str]:
        return iter({**built_in(), **self._own})

    def __len__(self) -> int:
        return len({*self})
