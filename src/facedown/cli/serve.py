"""`facedown serve`: from flags to a listening socket, an open database and a running app."""

from contextlib import ExitStack
from functools import partial
from typing import Annotated
from urllib.parse import urlsplit

import ifaddr
import typer

from facedown.cli import network
from facedown.cli.banner import banner
from facedown.cli.configuration import Database, opened, packs_problems, read_settings
from facedown.cli.failure import fail
from facedown.cli.whereabouts import Signpost


def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="8000 by default; 0 takes any free one.")
    ] = None,
    host: Annotated[
        str | None, typer.Option(help="The address to listen on. By default, only this computer.")
    ] = None,
    lan: Annotated[bool, typer.Option("--lan", help="Let phones on this network in.")] = False,
    share: Annotated[
        bool, typer.Option("--share", help="Get a public address, for friends anywhere.")
    ] = False,
    relay: Annotated[
        str | None,
        typer.Option(help="The only relay for --share: srv.us, localhost.run or user@host:port."),
    ] = None,
    database: Database = None,
) -> None:
    """Start the server."""
    if lan and host:
        fail("Give --host or --lan, not both: --lan listens on every address.")
    settings = read_settings(
        port=port,
        host=host,
        lan=False if host else lan or None,
        share=share or None,
        relay=relay,
        database=database,
    )
    if relay is not None and not settings.share:
        fail("--relay only chooses the relay. Add --share to put this server on the internet.")
    host = "0.0.0.0" if settings.lan else settings.host
    with network.listen(host, settings.port) as listener:
        address, port = listener.getsockname()[:2]
        here, for_phones = network.urls(address, port, ifaddr.get_adapters())
        if settings.lan_url:
            for_phones = [settings.lan_url]
        elif for_phones:
            settings.lan_url = for_phones[0]
        with opened(settings, serving=True, create=True) as store, ExitStack() as more:
            from facedown.cli.server import run
            from facedown.storage import rescue_reminder

            for problem in packs_problems(settings):
                typer.echo(f"{problem} Only the built-in packs are on offer.", err=True)
            if reminder := rescue_reminder(store.location):
                typer.echo(reminder, err=True)
            signpost = Signpost(store.location)
            point_to = partial(signpost.put_up, here, settings.lan_url)
            point_to(settings.public_url)
            more.callback(signpost.take_down)
            sharing = link = None
            if settings.share:
                from facedown.cli.sharing import Sharing

                inlet = more.enter_context(network.listen("127.0.0.1", 0))
                sharing = Sharing(settings, store.location, inlet, point_to)
                link = sharing.host_key.link(here + urlsplit(settings.public_url or "").path)
            greeting = banner(
                here, store.location, public=settings.public_url, lan=for_phones, host_link=link
            )
            run(settings, store, listener, sharing, greeting)
