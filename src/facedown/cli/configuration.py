"""The settings and the database, as every command that needs them gets them."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated, Any

import typer
from pydantic import ValidationError

from facedown.cli.failure import fail
from facedown.engine.complaints import explain

if TYPE_CHECKING:
    from facedown.settings import Settings
    from facedown.storage import Store

Database = Annotated[
    str | None,
    typer.Option(
        metavar="FILE_OR_URL",
        help="A SQLite file or a postgresql:// URL. By default, a file in your data folder.",
    ),
]


def read_settings(**flags: Any) -> "Settings":
    """The FACEDOWN_ variables, overridden by the flags that were given."""
    from facedown.settings import Settings

    try:
        return Settings(**{name: flag for name, flag in flags.items() if flag is not None})
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        flag, variable = f"--{name.replace('_', '-')}", f"FACEDOWN_{name.upper()}"
        given = variable if flags.get(name) is None else flag
        if problem["type"] == "value_error":  # the settings' own validators finish this sentence
            fail(f"“{given}” {problem['ctx']['error']}.")
        problem["loc"] = (given,)
        fail(explain(problem))


def packs_problems(settings: "Settings") -> list[str]:
    """The usual folder need not exist, but one that was asked for may have been mistyped."""
    if "packs" in settings.model_fields_set and not os.path.exists(settings.packs):  # noqa: PTH110
        return [f"FACEDOWN_PACKS names {settings.packs}, but there is no such folder."]
    return []


@contextmanager
def opened(
    settings: "Settings", *, serving: bool = False, create: bool = False, reading: bool = False
) -> Iterator["Store"]:
    from facedown.storage import StorageError, open_store

    try:
        store = open_store(settings.database, serving=serving, create=create, reading=reading)
        with closing(store):
            yield store
    except StorageError as error:
        fail(error)
