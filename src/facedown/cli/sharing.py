"""`--share`: runs the tunnel beside the server, and tells the terminal and the site how it goes."""

import socket
from collections.abc import Callable, Sequence
from contextlib import closing

from facedown.cli.banner import HOW_TO_STOP, qr_code, say
from facedown.cli.failure import fail
from facedown.keys import Keys
from facedown.relay import Address, Awake, Errand, Identity, Relay, Trouble, Tunnel, choose
from facedown.relay.addresses import Life
from facedown.settings import Settings
from facedown.tables.table import Table
from facedown.web.host_key import HostKey
from facedown.web.site import Site

Moved = Callable[[str | None], None]
"""Is told the public address, or None when there is no longer one."""


class Sharing:
    """Made before the server starts, so that a wrong setting stops it with a sentence."""

    def __init__(
        self, settings: Settings, database: str, inlet: socket.socket, moved: Moved
    ) -> None:
        self._moved = moved
        self.inlet = inlet
        """The listener that only the tunnel feeds."""
        if settings.public_url and not settings.relay:
            fail(
                "FACEDOWN_PUBLIC_URL gives this server an address already. Leave it out to get "
                "one from --share, or name with --relay the machine that it leads to."
            )
        keys = Keys(database)
        self.host_key = HostKey(keys)
        try:
            self._relays = choose(settings.relay)
            self._errand = Errand(Identity(keys), inlet.getsockname(), given=settings.public_url)
            keys.host_key()
        except OSError as error:
            fail(f"The keys for --share cannot be kept in {keys.folder}: {error.strerror}.")
        except ValueError as error:
            fail(error)

    async def run(self, site: Site) -> None:
        """Until it is cancelled."""
        with closing(Awake()) as awake:

            def on_change(table: Table) -> None:
                if table.audience.here:
                    awake.stir()

            site.lobby.observers.append(on_change)
            await Tunnel(self._relays, self._errand, Announcer(site, self._moved)).keep_open()


class Announcer:
    """Says each thing once, however often it happens while the line is down."""

    def __init__(self, site: Site, moved: Moved = lambda _: None) -> None:
        self._site = site
        self._moved = moved
        self._last: Address | None = None
        self._said: set[str] = set()
        self._ending = [HOW_TO_STOP]
        """Said with the first outcome."""

    def opened(self, relay: Relay, address: Address) -> None:
        self._site.move_to(address.url)
        self._moved(address.url)
        last, self._last = self._last, address
        self._said.clear()
        if last and last.url == address.url:
            say(f"Back in touch with {relay}, at the same address.")
            return
        lines = [f"Friends anywhere can join at {address.url}", qr_code(address.url)]
        if last:
            lines[:0] = [
                "The address has changed. Send everyone the invitation again: it is in the "
                "table's menu, and has the new address already."
            ]
        lines += [_how_long(address), _who_can_see(relay, address)]
        link = self._site.host_key.link(address.url)
        lines += ["", f"For you alone, to open tables from another device: {link}"]
        self._conclude("", *lines)

    def dropped(self, relay: Relay, address: Address, words: Sequence[str]) -> None:
        if not address.lasts:
            self._site.move_to(None)
            self._moved(None)
        say(_quoting(f"The line to {relay} dropped. Nothing is lost. Reconnecting…", words))

    def failed(self, trouble: Trouble) -> None:
        if self._is_news(str(trouble)):
            say(_quoting(str(trouble), trouble.words))

    def stranded(self) -> None:
        sentence = (
            "No relay can be used, so friends elsewhere cannot join for now. "
            "Facedown still serves here, and keeps trying."
        )
        if self._is_news(sentence):
            self._conclude(sentence)

    def _is_news(self, sentence: str) -> bool:
        news = sentence not in self._said
        self._said.add(sentence)
        return news

    def _conclude(self, *lines: str) -> None:
        say("\n".join([*lines, *self._ending]))
        self._ending = []


def _how_long(address: Address) -> str:
    if address.lasts:
        return "This address will last: it is the same each time you share these tables."
    if address.life is Life.UNKNOWN:
        return "This address may not last: the relay does not say."
    return "This address will not last: it can change, even in the middle of a game."


def _who_can_see(relay: Relay, address: Address) -> str:
    if address.encrypted:
        return f"All traffic passes through {relay}, whose operator can read it, hands included."
    return (
        f"It is not encrypted: the operator of {relay}, and anyone between it and your friends, "
        "can read all traffic, hands included."
    )


def _quoting(sentence: str, words: Sequence[str]) -> str:
    return "\n".join([sentence, *(["  It said:"] if words else []), *(f"  | {w}" for w in words)])
