"""What compiled templates call most, with a quick way through for the usual case."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import markupsafe
from jinja2 import Environment
from jinja2.runtime import Macro
from jinja2.utils import missing
from markupsafe import Markup

trusted: Callable[[str], Markup] = partial(str.__new__, Markup)
"""The same as `Markup(html)`, but quicker."""

_escaped = lru_cache(maxsize=4096)(markupsafe.escape)


def escape(value: object) -> Markup:
    if type(value) is Markup:
        return value
    short = type(value) is int or (type(value) is str and len(value) < 80)
    return _escaped(value) if short else markupsafe.escape(value)


def markup_join(parts: tuple[object, ...]) -> str:
    if Markup in map(type, parts):
        return trusted("".join(map(escape, parts)))
    return "".join(map(str, parts))


def macro(
    environment: Environment,
    body: Callable[..., str],
    name: str,
    parameters: list[str],
    *settings: Any,
) -> Callable[..., str]:
    thorough = Macro(environment, body, name, parameters, *settings)
    if thorough.caller or thorough.catch_kwargs or thorough.catch_varargs:
        return thorough
    left_out = (missing,) * len(parameters)

    def quick(*arguments: Any, **named: Any) -> str:
        if named:
            return thorough(*arguments, **named)
        return trusted(body(*arguments, *left_out[len(arguments) :]))

    return quick
