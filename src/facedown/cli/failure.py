"""How every command gives up: a sentence on standard error, and status 1."""

from typing import NoReturn

import typer


def fail(sentence: object) -> NoReturn:
    typer.echo(str(sentence), err=True)
    raise typer.Exit(1)
