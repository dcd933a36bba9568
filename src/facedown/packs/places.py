"""Which line of a pack's file each entry and field is on. tomllib does not say."""

import re
from collections import Counter
from collections.abc import Sequence

Place = tuple[str | int, ...]

_LINE = re.compile(r"\s*+(?:(\[\[?)\s*+([\w. ]++)\]|(\w++)\s*+=)")


def find_lines(text: str) -> dict[Place, int]:
    lines: dict[Place, int] = {}
    rows: Counter[Place] = Counter()
    table: Place = ()
    in_long_text = False
    for number, line in enumerate(text.split("\n"), 1):
        found = None if in_long_text else _LINE.match(line)
        in_long_text ^= bool((line.count('"""') + line.count("'''")) % 2)
        if found and found[3]:
            lines.setdefault((*table, found[3]), number)
        elif found:
            *outer, last = (name.strip() for name in found[2].split("."))
            table = ()
            for name in outer:
                table = (*table, name)
                table = (*table, rows[table] - 1) if rows[table] else table
            table = (*table, last)
            lines.setdefault(table, number)
            if found[1] == "[[":
                rows[table] += 1
                table = (*table, rows[table] - 1)
                lines[table] = number
    return lines


def line_of(lines: dict[Place, int], path: Sequence[str | int]) -> int | None:
    """Its own or, for a field that is missing or within a list, that of what holds it."""
    nearest = (tuple(path[:length]) for length in range(len(path), 0, -1))
    return next((lines[place] for place in nearest if place in lines), None)
