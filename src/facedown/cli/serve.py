"""`facedown serve`: from flags to a listening socket, an open database and a running app."""

from typing import Annotated

import ifaddr
import typer

from facedown.cli import network
from facedown.cli.banner import banner
from facedown.cli.configuration import Database, opened, packs_problems, read_settings
from facedown.cli.failure import fail


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000 by default; 0 takes any free one.")
    ] = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. By default, only this computer.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    database: Database = None,
) -> None:
    """Start the server."""
    if lan and host:
        fail("Give --host or --lan, not both: --lan listens on every address.")
    settings = read_settings(
        port=port, host=host, lan=False if host else lan or None, database=database
    )
    host = "0.0.0.0" if settings.lan else settings.host
    with network.listen(host, settings.port) as listener:
        address, port = listener.getsockname()[:2]
        here, for_phones = network.urls(address, port, ifaddr.get_adapters())
        if settings.lan_url:
            for_phones = [settings.lan_url]
        elif for_phones:
            settings.lan_url = for_phones[0]
        with opened(settings, serving=True, create=True) as store:
            from facedown.cli.server import run

            for problem in packs_problems(settings):
                typer.echo(f"{problem} Only the built-in packs are on offer.", err=True)
            greeting = banner(here, store.location, public=settings.public_url, lan=for_phones)
            run(settings, store, listener, greeting)
