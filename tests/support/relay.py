"""SSH servers on loopback that answer as each relay does, each with a web front of its own.

`SrvUs` and `Sish` follow those programs' source. `LocalhostRun` follows what its users report.
"""

import asyncio
import base64
import hashlib
import json
import secrets
import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from threading import Thread

import asyncssh
import httpx
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.server import PATIENCE

DOMAIN = "relay.test"
_BROKEN = (OSError, asyncio.IncompleteReadError, asyncssh.Error)


class StandIn:
    """`with SrvUs(folder) as relay:`, and then `--relay` is `relay.name`."""

    banner = ""
    needs_key = True
    reads_http = False
    """Whether it adds `X-Forwarded-…` headers, or passes bytes on as they come."""
    no_tunnel = b"503 Service Unavailable"

    def __init__(self, folder):
        self.host_keys = [asyncssh.generate_private_key("ssh-ed25519")]
        self.refusal = None
        """Set this, and it says so in place of opening a tunnel."""
        self.turns_keys_away = self.down = False
        self.callers = []
        self.tunnels = {}
        self.ssh_port = self.web_port = 0
        self._tls = _certificate(folder / f"{id(self)}.pem")
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._loop.run_forever, daemon=True)
        self._visitors = set()

    def __enter__(self):
        self._thread.start()
        self._run(self._start())
        return self

    def __exit__(self, *_):
        self._run(self._stop())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def name(self):
        return f"127.0.0.1:{self.ssh_port}"

    def cut(self):
        """Drop every line, without a goodbye."""
        self.do(lambda: [caller.connection.abort() for caller in self.callers])

    def go_silent(self):
        """What a laptop finds when it wakes: its line looks open, and nothing ever comes."""
        self.do(lambda: [wire.pause_reading() for wire in self._wires if not wire.is_closing()])

    def say(self, text):
        self.do(lambda: self.callers[-1].say(text))

    def change_keys(self, *keys):
        self.host_keys = list(keys)
        self.do(lambda: self._ssh.update(server_host_keys=self.host_keys))

    def visitor(self, address):
        """A client with cookies of its own, that finds any host name on loopback."""
        return httpx.Client(base_url=address, transport=_OnLoopback(), timeout=PATIENCE)

    def do(self, action):
        async def doing():
            return action()

        return self._run(doing())

    # How each relay differs.

    def takes_command(self, command):
        return True

    def greet(self, caller):
        pass

    async def forward(self, caller):
        """Say where the tunnel is, and return whether there is one."""
        raise NotImplementedError

    # What they have in common.

    def route(self, caller, label):
        self.tunnels[f"{label}.{DOMAIN}"] = caller
        return f"{label}.{DOMAIN}:{self.web_port}"

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(PATIENCE)

    async def _start(self):
        self._wires = []
        self._tls.sni_callback = lambda tls, name, _: setattr(tls, "asked_for", name)
        self._ssh = await asyncssh.listen(
            "127.0.0.1",
            0,
            server_factory=lambda: _Caller(self),
            server_host_keys=self.host_keys,
            line_editor=False,
            gss_host=None,
        )
        self._door = await asyncio.start_server(self._wire, "127.0.0.1")
        self._web = await asyncio.start_server(self._visit, "127.0.0.1", ssl=self._tls)
        self.ssh_port, self.web_port = (
            server.sockets[0].getsockname()[1] for server in (self._door, self._web)
        )

    async def _stop(self):
        for server in (self._ssh, self._door, self._web):
            server.close()
        for each in (*self._wires, *self._visitors, *(c.connection for c in self.callers)):
            each.abort()
        for task in (others := asyncio.all_tasks() - {asyncio.current_task()}):
            task.cancel()
        await asyncio.gather(*others, return_exceptions=True)
        await asyncio.sleep(0)

    async def _wire(self, reader, writer):
        """The network between us, so that a test can break it."""
        self._wires.append(writer.transport)
        if self.down:
            writer.close()
            return
        with suppress(asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(
                "127.0.0.1", self._ssh.get_port()
            )
            await _join(reader, writer, far_reader, far_writer)

    async def _visit(self, reader, writer):
        self._visitors.add(writer.transport)
        caller = self.tunnels.get(writer.get_extra_info("ssl_object").asked_for)
        with suppress(asyncio.CancelledError, *_BROKEN):
            if caller is None:
                await reader.readuntil(b"\r\n\r\n")
                writer.write(b"HTTP/1.1 %s\r\nContent-Length: 0\r\n\r\n" % self.no_tunnel)
            else:
                far_reader, far_writer = await caller.connection.open_connection(
                    *caller.asked, DOMAIN, 1
                )
                copy = _proxy if self.reads_http else _copy
                await _join(reader, writer, far_reader, far_writer, copy)
        writer.close()


class SrvUs(StandIn):
    """Its address comes from the key. It takes TLS off and adds nothing: no visitor's address."""

    banner = f"Usage: ssh {DOMAIN} -R 1:localhost:3000 -R 2:192.168.0.1:80 …\r\n"

    def takes_command(self, command):
        return False

    def greet(self, caller):
        self._loop.call_later(1, lambda: caller.asked or caller.channel.exit(1))

    async def forward(self, caller):
        await caller.in_session.wait()
        port = caller.asked[1]
        digest = hashlib.sha256(b"%s\0%d" % (caller.key.public_data, port)).digest()
        label = base64.b32encode(digest[:16]).decode().rstrip("=").lower()
        caller.say(f"{port}: https://{self.route(caller, label)}/\r\n")
        return True


class LocalhostRun(StandIn):
    """It needs no key, greets with other links, and changes the address when it likes."""

    banner = "Welcome!\r\nTo keep a name, see https://admin.relay.test/\r\nhttps://relay.test\r\n"
    needs_key = False
    reads_http = True

    def greet(self, caller):
        self._event(caller, "authn", "authenticated as anonymous user")
        caller.say("https://docs.relay.test/\r\n")

    async def forward(self, caller):
        await caller.in_session.wait()
        if caller.asked[1] == 80:
            self._announce(caller)
        return caller.asked[1] == 80

    def change_address(self):
        """The old one is gone at once, and so is everyone who was using it."""
        self.do(self.tunnels.clear)
        self.do(lambda: [visitor.abort() for visitor in self._visitors])
        self.do(lambda: self._announce(self.callers[-1]))

    def _announce(self, caller):
        host = self.route(caller, secrets.token_hex(7))
        message = f"{host} tunneled with tls termination, https://{host}"
        self._event(caller, "tcpip-forward", message, address=host, status="success")

    def _event(self, caller, event, message, **more):
        as_json = json.dumps({"event": event, "message": message, **more})
        caller.say(f"{as_json if caller.command == '--output json' else message}\r\n")


class Sish(StandIn):
    """A new name for each connection, told in colour after the forward is granted, HTTP first."""

    reads_http = True
    no_tunnel = b"404 Not Found"
    schemes = ("http", "https")

    def greet(self, caller):
        caller.say("\x1b[41mPress Ctrl-C to close the session.\x1b[0m\r\n\r\n")

    async def forward(self, caller):
        with suppress(TimeoutError):
            await asyncio.wait_for(caller.in_session.wait(), 1)
        host = self.route(caller, secrets.token_hex(2))
        lines = [
            f"The subdomain \x1b[31mlocalhost.{DOMAIN}\x1b[0m is unavailable. Assigning another.",
            f"Service console can be accessed here: https://{host}/_sish/console?x-authorization=1",
            *(f"\x1b[44m{scheme.upper()}\x1b[0m: {scheme}://{host}" for scheme in self.schemes),
        ]
        for place, line in enumerate(lines, 1):
            self._loop.call_later(place / 200, caller.say, f"{line}\r\n")
        return True


class OpenSsh(StandIn):
    """It forwards, though not port 80, and prints no address. A proxy beside it has the name."""

    reads_http = True

    def greet(self, caller):
        caller.say(" * Documentation:  https://help.relay.test\r\nThis account has no shell.\r\n")
        caller.channel.exit(1)

    async def forward(self, caller):
        return caller.asked[1] >= 1024 and bool(self.route(caller, "games"))


class _Caller(asyncssh.SSHServer):
    def __init__(self, relay):
        self.relay = relay
        self.asked = self.key = self.command = self.channel = None
        self.in_session = asyncio.Event()

    def say(self, text):
        with suppress(BrokenPipeError):
            self.channel.write(text)

    def connection_made(self, connection):
        self.connection = connection
        self.relay.callers.append(self)

    def connection_lost(self, _):
        tunnels = self.relay.tunnels
        self.relay.tunnels = {host: each for host, each in tunnels.items() if each is not self}

    def begin_auth(self, username):
        self.user = username
        if self.relay.banner:
            self.connection.send_auth_banner(self.relay.banner)
        return self.relay.needs_key

    def public_key_auth_supported(self):
        return True

    def validate_public_key(self, username, key):
        self.key = key
        return not self.relay.turns_keys_away

    def session_requested(self):
        return _Session(self)

    async def server_requested(self, host, port):
        self.asked = (host, port)
        if self.relay.refusal:
            await self.in_session.wait()
            self.say(self.relay.refusal)
            return False
        return await self.relay.forward(self) and _Granted()


class _Granted(asyncssh.SSHListener):
    def close(self):
        pass


class _Session(asyncssh.SSHServerSession):
    def __init__(self, caller):
        self._caller = caller

    def connection_made(self, channel):
        self._caller.channel = channel

    def shell_requested(self):
        return True

    def exec_requested(self, command):
        self._caller.command = command
        return self._caller.relay.takes_command(command)

    def session_started(self):
        self._caller.relay.greet(self._caller)
        self._caller.in_session.set()


async def _copy(reader, writer):
    while data := await reader.read(65_536):
        writer.write(data)
        await writer.drain()


async def _proxy(reader, writer):
    """As sish's proxy does, it adds to what the visitor claimed, and does not replace it."""
    while True:
        head = await reader.readuntil(b"\r\n\r\n")
        headers = dict(line.lower().partition(b": ")[::2] for line in head.split(b"\r\n"))
        added = b"X-Forwarded-For: 203.0.113.7\r\n"
        if b"x-forwarded-proto" not in headers:
            added += b"X-Forwarded-Proto: %s\r\n" % (b"wss" if b"upgrade" in headers else b"https")
        writer.write(head[:-2] + added + b"\r\n")
        if b"upgrade" in headers:
            return await _copy(reader, writer)
        writer.write(await reader.readexactly(int(headers.get(b"content-length", 0))))


async def _join(reader, writer, far_reader, far_writer, inward=_copy):
    async def until_it_ends(copy, source, sink):
        try:
            with suppress(*_BROKEN):
                await copy(source, sink)
        finally:
            sink.close()

    await asyncio.gather(
        until_it_ends(inward, reader, far_writer), until_it_ends(_copy, far_reader, writer)
    )


class _OnLoopback(httpx.HTTPTransport):
    def __init__(self):
        super().__init__(verify=False)

    def handle_request(self, request):
        return super().handle_request(
            httpx.Request(
                request.method,
                request.url.copy_with(host="127.0.0.1"),
                headers=request.headers,
                stream=request.stream,
                extensions=request.extensions | {"sni_hostname": request.url.host},
            )
        )


def _certificate(file):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string(f"CN=*.{DOMAIN}")
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    file.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain)
        + builder.sign(key, hashes.SHA256()).public_bytes(pem)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context
