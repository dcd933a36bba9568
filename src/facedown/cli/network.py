"""Where the server listens, and the address at which phones can find it."""

import errno
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network, ip_address, ip_network

from ifaddr import Adapter

from facedown.cli.failure import fail

# Containers, virtual machines and VPNs have addresses too, but no phone in the room can reach them.
_VIRTUAL_NAMES = ("br-", "bridge", "cni", "lx", "ppp", "tap", "tun", "utun", "virbr", "wg", "zt")
_VIRTUAL_WORDS = (
    *("docker", "hyper-v", "podman", "tailscale", "vbox", "veth", "virtual", "vmnet", "vmware"),
    *("vpn", "wireguard", "zerotier"),
)
_HOME = [IPv4Network(block) for block in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" or host.startswith("::ffff:")
    try:
        listener = socket.create_server((host, port), family=family, dualstack_ipv6=both)
    except (OSError, TypeError, ValueError) as error:  # The last two: not a host name at all.
        match getattr(error, "errno", None):
            case errno.EADDRINUSE:
                fail(f"Port {port} is in use. Stop what uses it, or choose another with --port.")
            case errno.EACCES:
                fail(f"This user may not listen on port {port}. Choose another with --port.")
            case _:
                fail(f"“{host}” is not an address of this machine. Leave out --host, or use --lan.")
    # Connections inherit this. Not every event loop sets it, and updates must leave at once.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def trusted(proxies: str) -> str:
    """The same proxies, also as an IPv6 socket sees them: 10.0.0.7 comes as ::ffff:10.0.0.7."""
    listed = proxies.split(",")
    networks = [ip_network(each) for each in listed if each not in ("", "*")]
    mapped = [f"::ffff:{n.network_address}/{96 + n.prefixlen}" for n in networks if n.version == 4]
    return ",".join([*listed, *mapped])


def urls(address: str, port: int, adapters: Iterable[Adapter]) -> tuple[str, list[str] | None]:
    """The URL for this computer, and those for phones: None if the socket is closed to them."""
    here = _url(address, port)
    if ip_address(address).is_unspecified:
        return _url("127.0.0.1", port), [_url(each, port) for each in _lan_addresses(adapters)]
    return here, None if ip_address(address).is_loopback else [here]


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _lan_addresses(adapters: Iterable[Adapter]) -> list[str]:
    """This machine's addresses, the one most likely to be on the home network first."""
    ranked = []
    for adapter in adapters:
        name = adapter.nice_name.lower()
        virtual = name.startswith(_VIRTUAL_NAMES) or any(word in name for word in _VIRTUAL_WORDS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                ranked.append((virtual, [address not in block for block in _HOME], address))
    return [str(address) for *_, address in sorted(ranked)]
