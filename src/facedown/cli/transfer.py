"""The operator's commands for one table: its story out, or the whole of it out and in."""

import asyncio
import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from facedown.cli.configuration import Database, opened, read_settings
from facedown.cli.failure import fail
from facedown.cli.whereabouts import Signpost
from facedown.engine.errors import Malformed, Refused
from facedown.games import GAMES

if TYPE_CHECKING:
    from facedown.storage import Store
    from facedown.tables.log.history import History

Code = Annotated[str, typer.Argument(help="The table's code, or its link.")]


class Format(StrEnum):
    MARKDOWN = "markdown"
    HTML = "html"


def export(
    code: Code,
    kind: Annotated[
        Format | None,
        typer.Option(
            "--format", case_sensitive=False, help="Markdown by default, or HTML for a .html file."
        ),
    ] = None,
    output: Annotated[Path | None, typer.Option(help="A new file. By default, print it.")] = None,
    database: Database = None,
) -> None:
    """Write out a table's story. It holds no hidden card."""
    if kind is None and output and output.suffix.lower() in (".html", ".htm"):
        kind = Format.HTML
    history = _history(code, database)
    with opened(read_settings(database=database), reading=True) as store:
        story = asyncio.run(_book(history, store, code, kind or Format.MARKDOWN))
    if output:
        _write(output, story, mode=0o666)
    else:
        typer.echo(story, nl=False)


def save(
    code: Code,
    file: Annotated[Path, typer.Argument(help="A new file, such as table.json.")],
    database: Database = None,
) -> None:
    """Save a whole table, hands included, to go on with on another server."""
    from facedown.storage import pictures
    from facedown.tables.codes import read_code
    from facedown.tables.log import saved

    history = _history(code, database)
    shown = dict.fromkeys(history.album.hanging.values())
    with opened(read_settings(database=database), reading=True) as store:
        kept = asyncio.run(pictures.read_whole(store, read_code(code), shown))
    try:
        _write(file, saved.save(history, kept), mode=0o600)
    except Malformed as error:
        fail(f"{file} was not saved. {error}")
    typer.echo(f"Saved to {file}. It holds everyone's cards, so keep it from the players.")


def load(
    file: Annotated[Path, typer.Argument(help="A file made by `facedown save`.")],
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The server's address, for the links.")
    ] = None,
    database: Database = None,
) -> None:
    """Add a saved table under a new code, and print a personal link for each of its people."""
    from facedown.storage import pictures
    from facedown.tables.log import saved

    settings = read_settings(database=database, public_url=public_url)
    try:
        with file.open("rb") as source:
            table = saved.load(source.read(saved.MAX_BYTES + 1), GAMES)
    except OSError as error:
        fail(f"{file} cannot be read: {error.strerror}.")
    except (Malformed, Refused) as error:
        fail(f"{file} was not loaded. {error}")
    with opened(settings, create=True) as store:
        asyncio.run(store.load(table.rows, map(pictures.adding, table.pictures)))
    running = Signpost(store.location).read()
    known = settings.public_url or (running.for_friends if running else settings.lan_url)
    site = known or f"http://127.0.0.1:{settings.port}"
    typer.echo(f"Loaded as {table.code} into {store.location}")
    if store.created:
        typer.echo("That database was created just now. To use another, give --database.")
    typer.echo("Send each person their own link, and no other:")
    for seat, token in table.tokens.items():
        typer.echo(f"{site}/t/{table.code}/claim#{token}  {table.names[seat]}")
    if not settings.public_url:
        typer.echo(
            f"If people reach the server at another address, put that in place of {site} in each "
            "link. Next time, give it with --public-url.",
            err=True,
        )


async def _book(history: "History", store: "Store", code: str, kind: Format) -> bytes:
    from facedown.tables.codes import read_code
    from facedown.tables.story.book import book_of
    from facedown.tables.story.reader import SPECTATOR
    from facedown.web.render.book import html, markdown
    from facedown.web.render.book.pictures import illustrated
    from facedown.web.render.templating import environment

    book = book_of(history, SPECTATOR)
    pieces = html.pieces(book, environment()) if kind is Format.HTML else markdown.pieces(book)
    return b"".join([text.encode() async for text in illustrated(pieces, store, read_code(code))])


def _history(code: str, database: str | None) -> "History":
    from facedown.storage import Corrupt
    from facedown.tables.codes import read_code
    from facedown.tables.log.loading import load_history

    with opened(read_settings(database=database), reading=True) as store:
        try:
            return asyncio.run(load_history(store, read_code(code), GAMES))
        except Refused as refusal:
            why = refusal.__cause__
            fail(why if isinstance(why, Corrupt) else refusal)


def _write(file: Path, content: bytes, mode: int) -> None:
    try:
        file.touch(mode, exist_ok=False)
        try:
            with file.open("wb") as written:
                written.write(content)
                written.flush()
                os.fsync(written.fileno())  # Some disks say only now that they are full.
        except OSError:
            file.unlink()
            raise
    except FileExistsError:
        fail(f"{file} already exists. Choose another name.")
    except OSError as error:
        fail(f"{file} cannot be written: {error.strerror}.")
