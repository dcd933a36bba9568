"""Empty rows, such as a template leaves behind, count for nothing."""

from typing import Any

Fields = dict[str, Any]


def is_empty(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(is_empty, value.values()))
    if isinstance(value, list):
        return all(map(is_empty, value))
    return value == ""


def without_empties(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_empties(part) for key, part in value.items() if not is_empty(part)}
    if isinstance(value, list):
        return [without_empties(row) for row in value if not is_empty(row)]
    return value
