"""How we and a relay know each other again: our SSH key, and its."""

from pathlib import Path
from urllib.parse import quote

import asyncssh

from facedown.keys import Keys
from facedown.relay.relays import Relay

_OURS = "ssh-key"
_ALGORITHMS = (
    *("ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521"),
    *("rsa-sha2-512", "rsa-sha2-256"),
)


class Identity:
    """The person's own SSH keys, agent and configuration are never used."""

    def __init__(self, keys: Keys) -> None:
        self._keys = keys
        self.public_file = keys.folder / f"{_OURS}.pub"
        try:
            self.key = asyncssh.import_private_key(keys.keep(_OURS, _new_key))
        except asyncssh.KeyImportError:
            raise ValueError(
                f"{keys.folder / _OURS} is not an SSH key. Delete it to have a new one made, "
                "and with it a new address."
            ) from None
        if keys.read(self.public_file.name) != _public(self.key):
            self.public_file.write_text(f"{_public(self.key)}\n", "utf-8")

    def file_of(self, relay: Relay) -> Path:
        return self._keys.folder / f"{quote(relay.host, safe='')}-{relay.port}.pub"

    def algorithms_for(self, relay: Relay) -> list[str]:
        """A relay has keys of several kinds, so ask first for the kind that we remember."""
        kind = (self._remembered(relay) or "").partition(" ")[0].replace("ssh-rsa", "rsa-")
        return sorted(_ALGORITHMS, key=lambda algorithm: not algorithm.startswith(kind))

    def accepts(self, relay: Relay, key: asyncssh.SSHKey) -> bool:
        return self._remembered(relay) in (None, _public(key))

    def remember(self, relay: Relay, key: asyncssh.SSHKey) -> None:
        self._keys.keep(self.file_of(relay).name, lambda: _public(key))

    def _remembered(self, relay: Relay) -> str | None:
        return self._keys.read(self.file_of(relay).name)


def _new_key() -> str:
    return asyncssh.generate_private_key("ssh-ed25519").export_private_key().decode()


def _public(key: asyncssh.SSHKey) -> str:
    return key.export_public_key().decode().strip()
