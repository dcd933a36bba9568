"""A game's options as the fields of a form, and back."""

from collections.abc import Iterable
from functools import cache
from typing import Any
from urllib.parse import urlencode

from facedown.engine.base import Options
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.words import Words, marked


class HouseRule(Frozen):
    name: str
    title: Words
    about: Words
    value: Any
    default: Any
    flag: bool
    least: int | None
    most: int | None
    step: int


def describe(options: Options) -> list[HouseRule]:
    rules = []
    for name, schema in _schemas(type(options)).items():
        limits = schema.get("anyOf", [schema])[0]
        rule = HouseRule(
            name=name,
            title=marked(schema["title"]),
            about=marked(schema["description"]) if "description" in schema else "",
            value=getattr(options, name),
            default=schema["default"],
            flag=limits["type"] == "boolean",
            least=limits.get("minimum"),
            most=limits.get("maximum"),
            step=limits.get("multipleOf", 1),
        )
        rules.append(rule)
    return rules


def read(game: AnyGame, fields: Iterable[tuple[str, str]], prefix: str = "") -> Options:
    """The options among a form's fields. Where one is given twice, the last counts."""
    given = {name: value.strip() for name, value in fields}
    chosen = {name: given.get(prefix + name) for name in game.options.model_fields}
    return game.read_options({name: value for name, value in chosen.items() if value}, strict=False)


def query(options: Options) -> str:
    changed = urlencode(options.model_dump(exclude_defaults=True))
    return changed and f"?{changed}"


@cache  # saves over a tenth of the home page
def _schemas(options: type[Options]) -> dict[str, Any]:
    return dict(options.model_json_schema()["properties"])
