"""The `facedown` command. Each subcommand imports what is heavy only when it runs."""

import gc
from typing import Annotated

import typer

from facedown.cli import host_link, narrator, odds, packs, serve, simulate, transfer, upkeep
from facedown.cli.streams import write_anything

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(serve.serve)
app.command()(host_link.host_link)
app.command()(upkeep.tables)
app.command()(upkeep.backup)
app.command()(upkeep.salvage)
app.command()(upkeep.prune)
app.command()(transfer.export)
app.command()(transfer.save)
app.command()(transfer.load)
app.add_typer(narrator.app, name="narrator")
app.add_typer(odds.app, name="odds")
app.add_typer(packs.app, name="packs")
app.add_typer(simulate.app, name="simulate")


def _say_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"facedown {version('facedown')}")
        raise typer.Exit


@app.callback()
def facedown(
    version: Annotated[
        bool, typer.Option("--version", callback=_say_version, help="Show the version.")
    ] = False,
) -> None:
    """The fastest way for friends to start a role-playing game."""


def main() -> None:
    # Imports and moves make many objects and few cycles, so collect less often.
    gc.set_threshold(50_000, 4, 9)
    write_anything()
    app(prog_name="facedown")
