"""Story packs: the built-in ones, and the reader for those that people write."""

from functools import cache
from pathlib import Path

from facedown.engine.improv.pack import Pack
from facedown.packs.reader import read_folder

__all__ = ["built_in", "read_folder"]

BUILT_IN_FOLDER = Path(__file__).with_name("builtin")


@cache
def built_in() -> dict[str, Pack]:
    """The packs that come with Facedown, by id."""
    return read_folder(BUILT_IN_FOLDER)[0]
