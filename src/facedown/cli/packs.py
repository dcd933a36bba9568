"""`facedown packs`."""

from pathlib import Path
from typing import Annotated

import typer

from facedown.cli.configuration import packs_problems, read_settings
from facedown.cli.failure import fail
from facedown.engine.improv.packs.pack import Pack
from facedown.packs import BUILT_IN_FOLDER, built_in, read_folder
from facedown.packs.reader import KINDS, misnamed, read_files

app = typer.Typer(no_args_is_help=True, help="List story packs, and check your own.")

Paths = Annotated[
    list[Path] | None,
    typer.Argument(
        help="Files or folders. Without any, the built-in packs and the server's folder.",
        readable=False,
    ),
]


@app.command()
def check(paths: Paths = None) -> None:
    """Name the file, the entry and the cause of everything that is wrong."""
    settings = read_settings()
    problems = [] if paths else packs_problems(settings)
    for path in paths or [BUILT_IN_FOLDER, settings.packs]:
        is_folder = not paths or path.is_dir()
        packs, found = read_folder(path) if is_folder else read_files([path])
        if paths and not packs and not found:
            found = [f"{path}: There is no .toml file in this folder."]
        for name, pack in packs.items():
            typer.echo(f"{name} is ready to play: {_contents(pack)}.")
        for file in misnamed(path):
            typer.echo(f"{file} is left out. If it is a pack, end its name in .toml.")
        problems += found
    if problems:
        fail("\n".join(problems))


@app.command("list")
def list_packs() -> None:
    """Show the packs that a server would offer, and where to put your own."""
    settings = read_settings()
    own, problems = read_folder(settings.packs)
    packs = built_in() | own
    width = max(map(len, packs))
    for name, pack in packs.items():
        kind = next(kind for kind, model in KINDS.items() if isinstance(pack, model))
        source = "yours" if name in own else "built in"
        typer.echo(f"{name:{width}}  {kind:7}  {source:8}  {pack.title}: {pack.blurb}")
    typer.echo(f"\nYour own packs go in {settings.packs}")
    for problem in packs_problems(settings):
        typer.echo(problem, err=True)
    if problems or misnamed(settings.packs):
        typer.echo("Some there cannot be used. `facedown packs check` says why.", err=True)


def _contents(pack: Pack) -> str:
    lists = {field: rows for field, rows in pack if isinstance(rows, tuple)}
    given = [field for field in lists if field in pack.model_fields_set]
    return ", ".join(f"{field} {len(lists[field])}" for field in given)
