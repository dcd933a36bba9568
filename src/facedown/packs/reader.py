"""Reads packs from TOML files."""

import tomllib
from pathlib import Path

from facedown.engine.pack import JourneyPack, Pack, StoryPack

FORMAT = 1


def read_folder(folder: Path) -> tuple[dict[str, Pack], list[str]]:
    """The good packs in a folder, by id, and a sentence for each problem with the others."""
    packs: dict[str, Pack] = {}
    problems = []
    for path in sorted(folder.glob("*.toml")):
        try:
            packs[path.stem] = read_pack(path)
        except (OSError, ValueError) as error:
            problems.append(f"{path}: {error}")
    return packs, problems


def read_pack(path: Path) -> Pack:
    fields = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    if fields.pop("format", FORMAT) != FORMAT:
        raise ValueError("This pack needs a newer Facedown.")
    kind = JourneyPack if fields.pop("kind", "story") == "journey" else StoryPack
    return kind.model_validate(fields)
