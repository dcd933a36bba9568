"""One connection to one relay, from the handshake until it drops."""

import asyncio
import socket
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import asyncssh

from facedown.relay.addresses import Address, Life, address_in, bare_address_in, words_in
from facedown.relay.identity import Identity
from facedown.relay.relays import KNOWN, Relay

_LONGEST_LINE = 16_384
_LINES_QUOTED = 12
_LAST_WORDS = 0.25
"""Seconds to wait for what may be just behind: a refusal's reason, or HTTPS after HTTP."""
_SECOND_THOUGHTS = 1
"""Seconds to wait, after a bare address, for one of a known shape."""
_MISSED_PULSES = 3
_OUR_OWN_WORDS = (asyncssh.ConnectionLost, asyncssh.PermissionDenied, asyncssh.HostKeyNotVerifiable)


@dataclass(frozen=True)
class Errand:
    """What every line is asked to do."""

    identity: Identity
    inlet: tuple[str, int]
    """Where visitors are sent, on this computer."""
    given: str | None = None
    """The public address, if the operator has said it. Plain OpenSSH prints none."""
    patience: float = 15
    """Seconds for a relay to give an address."""
    pulse: float = 5
    """Seconds of silence before we ask if it is there. A line can die, in sleep, without a sign."""


class Trouble(Exception):
    """A sentence on why a relay gave no address, and whatever it said itself."""

    def __init__(self, relay: Relay, what: str, words: Sequence[str] = ()) -> None:
        super().__init__(f"{relay} {what}")
        self.relay = relay
        self.words = words


class Line(asyncssh.SSHClient):
    def __init__(self, relay: Relay, errand: Errand) -> None:
        self.relay = relay
        self.words: deque[str] = deque(maxlen=_LINES_QUOTED)
        """The last that it has said since it gave an address."""
        self._errand = errand
        self._connection: asyncssh.SSHClientConnection | None = None
        self._address = Address(errand.given, Life.LASTING) if errand.given else None
        self._news = asyncio.Event()
        self._let_in = self._settled = self._dropped = False
        self._shown_key = ""

    async def open(self) -> Address:
        """Raises `Trouble`."""
        try:
            async with asyncio.timeout(self._errand.patience):
                return await self._open()
        except (OSError, asyncssh.Error, asyncssh.ChannelListenError, ValueError) as error:
            self.close()
            raise self._explain(error) from error
        except BaseException:
            self.close()
            raise

    async def next_address(self, known: Address) -> Address | None:
        """Waits until the relay gives another, or the line drops."""
        await self._until(lambda: self._address != known)
        return None if self._dropped else self._address

    def close(self) -> None:
        if self._connection:
            self._connection.abort()

    async def _open(self) -> Address:
        relay, identity = self.relay, self._errand.identity
        connection, _ = await asyncssh.create_connection(
            lambda: self,
            relay.host,
            relay.port,
            username=relay.user,
            client_keys=[identity.key],
            known_hosts=([], [], []),  # so every key comes to `validate_host_public_key`
            server_host_key_algs=identity.algorithms_for(relay),
            config=None,
            agent_path=None,
            gss_host=None,
            x509_trusted_certs=None,
            keepalive_interval=self._errand.pulse,
            keepalive_count_max=_MISSED_PULSES,
        )
        if key := connection.get_server_host_key():
            identity.remember(relay, key)
        # Both at once: srv.us grants a forward only once there is a session, and ends a session
        # that has had no forward for a second.
        for outcome in await asyncio.gather(
            self._forward(connection), self._listen(connection), return_exceptions=True
        ):
            if isinstance(outcome, BaseException):
                await self._briefly_until(lambda: False)
                raise outcome
        await self._until(lambda: self._address is not None)
        await self._briefly_until(lambda: not self._is_bare(), _SECOND_THOUGHTS)
        await self._briefly_until(lambda: self._address is not None and self._address.encrypted)
        if self._dropped or self._address is None:
            raise asyncssh.ConnectionLost("")
        self._settled = True
        self.words.clear()
        return self._address

    async def _forward(self, connection: asyncssh.SSHClientConnection) -> None:
        inlet = self._errand.inlet
        try:
            await connection.forward_remote_port("localhost", self.relay.forward, *inlet)
        except asyncssh.ChannelListenError:
            if not self._errand.given:
                raise
            # OpenSSH keeps port 80 for root. This one is where deploy/nginx.conf looks.
            await connection.forward_remote_port("localhost", 8000, *inlet)

    async def _listen(self, connection: asyncssh.SSHClientConnection) -> None:
        # With the address given, an account that may forward and do nothing else is enough.
        needed = not self._errand.given
        try:
            await connection.create_session(
                lambda: _Output(self._hear, self.close if needed else lambda: None),
                self.relay.command,
                errors="replace",
            )
        except asyncssh.ChannelOpenError:
            if needed:
                raise

    def _hear(self, line: str) -> None:
        heard, had = address_in(line), self._address
        if heard is None:
            self.words.extend(words_in(line))
            if all(self.relay.host != known.host for known in KNOWN):
                heard = bare_address_in(line)
        if heard and (had is None or self._gives_way(had, heard)):
            self._address = heard
            self._news.set()

    def _is_bare(self) -> bool:
        return self._address is not None and self._address.life is Life.UNKNOWN

    def _gives_way(self, had: Address, heard: Address) -> bool:
        if heard.life is had.life:
            return self._may_change(had)
        return self._is_bare() and not self._settled

    def _may_change(self, address: Address) -> bool:
        """sish can print visitors' requests, so a visitor could make it seem to say anything."""
        unsettled = not (self._settled or address.encrypted or self._errand.given)
        return unsettled or address.life is Life.SHIFTING

    async def _until(self, done: Callable[[], bool]) -> None:
        while not (self._dropped or done()):
            self._news.clear()
            await self._news.wait()

    async def _briefly_until(self, done: Callable[[], bool], wait: float = _LAST_WORDS) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._until(done), wait)

    def _explain(self, error: Exception) -> Trouble:
        identity = self._errand.identity
        match error:
            case asyncssh.HostKeyNotVerifiable():
                what = (
                    f"showed a different key from last time ({self._shown_key}), so someone may be "
                    "posing as it, and it was not used. If its operator has changed the key, "
                    f"delete {identity.file_of(self.relay)}"
                )
            case asyncssh.PermissionDenied():
                what = f"did not accept Facedown's key, which is in {identity.public_file}"
            case asyncssh.ChannelListenError() | asyncssh.ChannelOpenError() if self._let_in:
                what = "refused to open a tunnel."
            case TimeoutError() if self._let_in:
                what = (
                    "gave no address. A line with only that, such as https://xyz.example.org, "
                    "would do. If it never prints one, set FACEDOWN_PUBLIC_URL."
                )
            case TimeoutError():
                what = "did not answer. This network may not allow SSH."
            case socket.gaierror() | UnicodeError():
                what = "could not be found. Is this computer online?"
            case ConnectionRefusedError():
                what = "is not taking connections."
            case asyncssh.ConnectionLost() | ConnectionResetError():
                what = "hung up."
            case _:
                what = f"could not be used: {' '.join(words_in(str(error))).rstrip('.')}."
        return Trouble(self.relay, what, tuple(self.words))

    # The rest is called by asyncssh.

    def connection_made(self, conn: asyncssh.SSHClientConnection) -> None:
        self._connection = conn

    def connection_lost(self, exc: Exception | None) -> None:
        if isinstance(exc, asyncssh.DisconnectError) and not isinstance(exc, _OUR_OWN_WORDS):
            self.words.extend(words_in(exc.reason))
        self._dropped = True
        self._news.set()

    def validate_host_public_key(
        self, host: str, addr: str, port: int, key: asyncssh.SSHKey
    ) -> bool:
        self._shown_key = key.get_fingerprint()
        return self._errand.identity.accepts(self.relay, key)

    def auth_banner_received(self, msg: str, lang: str) -> None:
        self.words.extend(words_in(msg[-_LONGEST_LINE:]))

    def auth_completed(self) -> None:
        self._let_in = True


class _Output(asyncssh.SSHClientSession[str]):
    """What a relay prints, a line at a time."""

    def __init__(self, hear: Callable[[str], None], ended: Callable[[], None]) -> None:
        self._hear = hear
        self._ended = ended
        self._unfinished: dict[int | None, str] = {}

    def data_received(self, data: str, datatype: int | None) -> None:
        *lines, rest = (self._unfinished.get(datatype, "") + data).split("\n")
        self._unfinished[datatype] = rest[:_LONGEST_LINE]
        for line in lines:
            self._hear(line[:_LONGEST_LINE])

    def connection_lost(self, exc: Exception | None) -> None:
        for line in self._unfinished.values():
            self._hear(line)
        self._ended()
