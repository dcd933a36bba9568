"""The operator's commands for the database as a whole. They work beside a live server."""

import asyncio
import json
import os
import sys
import time
from collections.abc import Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown.cli.configuration import Database, opened, read_settings
from facedown.cli.failure import fail

if TYPE_CHECKING:
    from facedown.storage import Listed, Store

_DAY = 24 * 60 * 60


def backup(
    target: Annotated[
        str,
        typer.Argument(
            metavar="FILE_OR_FOLDER",
            help="A new file, such as copy.sqlite, or a folder, which is made if need be.",
        ),
    ] = ".",
    database: Database = None,
) -> None:
    """Copy a SQLite database and check the copy, even while it is being served."""
    file = Path(target)
    with opened(read_settings(database=database), reading=True) as store:
        try:
            if target.endswith(("/", os.sep)) or not file.suffix or file.is_dir():
                file.mkdir(parents=True, exist_ok=True)
                file /= f"facedown-{datetime.now():%Y%m%d-%H%M%S}.sqlite"
        except FileExistsError:
            fail(f"{file} already exists, and is not a folder. Choose another name.")
        except OSError as error:
            fail(f"No backup could be made in {file}: {error.strerror}.")
        store.backup(file)
    typer.echo(f"Backed up to {file}")


def salvage(
    target: Annotated[Path, typer.Argument(help="A new file, such as sound.sqlite.")],
    database: Database = None,
) -> None:
    """Copy what can be read of a damaged SQLite database to a new one. Stop the server first."""
    from facedown.storage import StorageError, salvage_file

    if os.path.exists(target):  # noqa: PTH110 (Path.exists raises in a folder that is closed to us)
        fail(
            f"{target} already exists. Name a new file for the sound tables, and the damaged one "
            "with --database, as in: facedown salvage sound.sqlite --database damaged.sqlite"
        )
    try:
        found = salvage_file(read_settings(database=database).database, target)
    except StorageError as error:
        fail(error)
    for code, (kept, had) in found.shortened.items():
        typer.echo(f"{code} goes back to move {kept:,} of {had:,}.")
    for code in found.lost:
        typer.echo(f"{code} is lost.")
    typer.echo(f"Tables with no move known to be missing: {len(found.whole):,}.")
    typer.echo(f"Salvaged to {target}.")
    typer.echo("Move away the damaged file and its -wal and -shm files, and put this in its place.")


def tables(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, for scripts.")] = False,
    database: Database = None,
) -> None:
    """List the stored tables, the one last played at first."""
    with opened(read_settings(database=database), reading=True) as store:
        listing = asyncio.run(store.listing())
    if as_json:
        typer.echo(json.dumps([each._asdict() for each in listing]))
    else:
        typer.echo(_columns(listing) if listing else "There are no tables.")


def prune(
    days: Annotated[
        int, typer.Option(min=1, help="Delete tables at which nobody has moved for this long.")
    ],
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    database: Database = None,
) -> None:
    """Delete old tables for good."""
    with opened(read_settings(database=database)) as store:
        since = int(time.time()) - days * _DAY
        old = [each for each in asyncio.run(store.listing()) if each.played < since]
        if old and not yes:
            typer.echo(_columns(old))
            if not sys.stdin.isatty():
                fail("Nothing was deleted. To delete these tables, add --yes.")
            typer.confirm("Delete these for good?", abort=True)
        deleted = asyncio.run(_delete(store, old))
    typer.echo(f"Deleted {deleted:,} {'table' if deleted == 1 else 'tables'}.")


async def _delete(store: "Store", old: Sequence["Listed"]) -> int:
    deleted = 0
    for each in old:
        # Somebody may have come back to it while the question was on the screen.
        if await store.heads([each.table]) == {each.table: each.moves}:
            await store.delete(each.table)
            deleted += 1
    return deleted


def _columns(listing: Sequence["Listed"]) -> str:
    line = "{:<13}{:<12}{:>6}  {:<18}{}".format
    lines = (
        line(each.table, each.game, each.moves, _when(each.opened), _when(each.played))
        for each in listing
    )
    return "\n".join([line("Code", "Game", "Moves", "Opened (UTC)", "Last move (UTC)"), *lines])


def _when(at: int) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M}"
