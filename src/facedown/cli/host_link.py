"""`facedown host-link`: how the person at the terminal gets back in, with nobody to ask."""

import asyncio
from typing import Annotated

import typer

from facedown.cli.configuration import Database, opened, read_settings
from facedown.cli.failure import fail
from facedown.cli.whereabouts import Signpost


def host_link(
    table: Annotated[
        str | None, typer.Argument(help="A table's code, which `facedown tables` lists.")
    ] = None,
    port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="For a link to this port on this computer.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The server's address, for the link.")
    ] = None,
    database: Database = None,
) -> None:
    """Print the link with which a browser can take back any seat, and open tables."""
    from facedown.keys import Keys
    from facedown.tables.codes import read_code
    from facedown.tables.errors import NoSuchTable
    from facedown.web.host_key import HostKey

    settings = read_settings(port=port, public_url=public_url, database=database)
    with opened(settings, reading=True) as store:
        try:
            code = read_code(table) if table else None
            if code and not asyncio.run(store.heads([code])):
                raise NoSuchTable
            running = None if port else Signpost(store.location).read()
            here = running.for_host if running else f"http://127.0.0.1:{settings.port}"
            address = settings.public_url or here
            link = HostKey(Keys(store.location)).link(address)
        except NoSuchTable:
            fail(f"There is no table {table} in {store.location}. `facedown tables` lists them.")
        except OSError as error:
            fail(f"The key could not be kept beside the database: {error.strerror}.")
    typer.echo(f"{link}&table={code}" if code else link)
    typer.echo("Keep it to yourself. At a table, choose “I was here” and your name.", err=True)
    if not (port or settings.public_url):
        typer.echo(f"If the server is not at {address}, give --port or --public-url.", err=True)
