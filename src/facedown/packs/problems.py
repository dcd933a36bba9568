"""What is wrong with a pack, in sentences that name the entry and the cause."""

import textwrap
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from facedown.engine.complaints import explain
from facedown.engine.improv.packs.journey import JourneyPack
from facedown.engine.improv.packs.pack import StoryPack
from facedown.packs.places import Place, line_of
from facedown.packs.rows import Fields, is_empty

MAX_PROBLEMS = 50

_TOP_LEVEL = {"kind", "format", *StoryPack.model_fields, *JourneyPack.model_fields}
_FIRST_WORDS = ("title", "situation", "name", "attempt", "threat", "label", "manner", "id", "text")

Flaw = tuple[Place, str]
"""Where something is wrong, and why."""


class BadPack(Exception):
    """A file that cannot be used, with a sentence for each reason."""

    def __init__(self, *sentences: str) -> None:
        super().__init__(*sentences)
        self.sentences = sentences

    @classmethod
    def because(cls, flaws: list[Flaw], fields: Fields, lines: dict[Place, int]) -> "BadPack":
        sentences = [_where(path, fields, lines) + cause for path, cause in flaws[:MAX_PROBLEMS]]
        if len(flaws) > MAX_PROBLEMS:
            sentences.append(f"And {len(flaws) - MAX_PROBLEMS:,} more.")
        return cls(*sentences)


def flaws_in(error: ValidationError) -> list[Flaw]:
    # A list whose entries are all wrong is called too short as well, which is no news.
    problems = [p for p in error.errors(include_url=False) if p["type"] != "too_short"]
    return [(problem["loc"], _cause(problem)) for problem in problems]


def quoted(text: str) -> str:
    """The first words of something typed, safe to print on one line."""
    visible = "".join(letter if letter.isprintable() else " " for letter in text[:200])
    first, *more = textwrap.wrap(" ".join(visible.split()), 40) or [""]
    return f"“{first}{'…' if more else ''}”"


def _where(path: Place, fields: Fields, lines: dict[Place, int]) -> str:
    """Such as `line 40, opening 2 (“Dry Water”), finale: `."""
    steps: list[str] = []
    as_typed: list[str | int] = []
    here: Any = fields
    for step in path if isinstance(path[-1], int) else path[:-1]:
        if isinstance(step, str):
            steps.append(step)
            as_typed.append(step)
            here = here[step]
        elif isinstance(here, list):  # or it is a list that was written as one text
            # Empty rows are skipped when reading, but whoever counts down the file will see them.
            number, here = [row for row in enumerate(here, 1) if not is_empty(row[1])][step]
            one = steps.pop().replace("ies", "y").removesuffix("s")
            steps.append(f"{one} {number}{_first_words(here)}")
            as_typed.append(number - 1)
    if line := line_of(lines, [*as_typed, path[-1]]):
        steps.insert(0, f"line {line}")
    return f"{', '.join(steps)}: " if steps else ""


def _first_words(row: object) -> str:
    texts = [row.get(key) for key in _FIRST_WORDS] if isinstance(row, dict) else [row]
    return next((f" ({quoted(text)})" for text in texts if text and isinstance(text, str)), "")


def _cause(problem: ErrorDetails) -> str:
    *within, field = problem["loc"]
    name = quoted(field) if isinstance(field, str) else "This"
    match problem["type"]:
        case "missing":
            return f"{name} is missing or empty."
        case "literal_error":
            choices = problem["ctx"]["expected"].replace("'", "")
            typed = problem["input"]
            instead = f", not {quoted(typed)}" if isinstance(typed, str) else ""
            return f"{name} must be {choices}{instead}."
        case "string_type":
            return f"{name} must be text, in quotation marks."
        case "tuple_type" if isinstance(problem["input"], dict):
            return f"{name} needs double brackets round each heading: [[{field}]]."
        case "tuple_type":
            return f"{name} must be a list, in square brackets."
        case "bool_parsing" | "bool_type":
            return f"{name} must be true or false."
        case "model_type" | "dict_type":
            return f"{name} must be a table, with a heading and fields of its own."
        case "extra_forbidden" if within and field in _TOP_LEVEL - {"cast", "scenes"}:
            return f"{name} does not belong here. Move it above the first heading."
        case "extra_forbidden":
            return f"{name} does not belong here. Check its spelling, and the pack's “kind”."
        case _:
            return str(explain(problem))
