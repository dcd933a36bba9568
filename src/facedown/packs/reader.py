"""Reads packs from files and folders. One bad file never stops the others."""

import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.packs.pack import Pack, Plotted, StoryPack
from facedown.packs.document import read_fields, text_of
from facedown.packs.problems import BadPack, flaws_in
from facedown.packs.rows import without_empties
from facedown.packs.sense import flaws

FORMAT = 2
KINDS: dict[str, type[Pack]] = {"story": StoryPack, "journey": JourneyPack}

# Notepad adds ".txt" unasked, and Windows then hides it.
_ENDING = re.compile(r"\.toml(\.txt)?\s*$", re.IGNORECASE)


def read_folder(folder: Path) -> tuple[dict[str, Pack], list[str]]:
    """The good packs in a folder, by id, and a sentence for each problem with the others."""
    try:
        paths = sorted(folder.iterdir())
    except FileNotFoundError:
        return {}, []
    except OSError as error:
        return {}, [f"{folder}: It cannot be read as a folder: {error.strerror}."]
    return read_files(filter(_is_named_as_a_pack, paths))


def misnamed(folder: Path) -> list[Path]:
    """The text files that `read_folder` leaves out, which may have been meant as packs."""
    return sorted(
        path for path in folder.glob("[!.]*.[tT][xX][tT]") if not _is_named_as_a_pack(path)
    )


def read_files(paths: Iterable[Path]) -> tuple[dict[str, Pack], list[str]]:
    packs: dict[str, Pack] = {}
    files: dict[str, Path] = {}
    problems: list[str] = []
    for path in paths:
        try:
            name = _id(path)
            if name in packs:
                raise BadPack(f"{files[name].name} already has the id “{name}”. Rename one.")
            pack = read_text(text_of(path))
            if not _is_named_as_a_pack(path):
                raise BadPack("Its name must end in .toml, and not start with a dot.")
            packs[name], files[name] = pack, path
        except BadPack as bad:
            problems += [f"{path}: {sentence}" for sentence in bad.sentences]
    return packs, problems


def _is_named_as_a_pack(path: Path) -> bool:
    # Editors and macOS leave hidden copies beside a file.
    return bool(_ENDING.search(path.name)) and not path.name.startswith(".")


def _id(path: Path) -> str:
    """`Sea Tales.TOML` is `sea-tales`, on whichever system it was named."""
    stem = unicodedata.normalize("NFC", _ENDING.sub("", path.name)).casefold()
    if words := re.findall(r"\w+", stem):
        return "-".join(words)
    raise BadPack("Its name needs a letter or a digit.")


def read_text(text: str) -> Pack:
    """Raises `BadPack`, with a sentence for each problem."""
    fields, lines = read_fields(text)
    filled = without_empties(fields)
    if not filled:
        raise BadPack("It is empty.")
    version, kind = filled.pop("format", FORMAT), filled.pop("kind", "story")
    if isinstance(version, int) and version > FORMAT:
        raise BadPack(f"It needs a newer Facedown: this one reads packs up to format {FORMAT}.")
    if version not in (1, FORMAT):
        raise BadPack(f"“format” must be 1 or {FORMAT}.")
    if not (isinstance(kind, str) and kind in KINDS):
        raise BadPack(f"“kind” must be {' or '.join(KINDS)}.")
    try:
        pack = KINDS[kind].model_validate(filled, context=KINDS[kind].own_blanks)
    except ValidationError as error:
        raise BadPack.because(flaws_in(error), fields, lines) from None
    if isinstance(pack, Plotted) and (found := flaws(pack)):
        raise BadPack.because(found, fields, lines)
    return pack
