"""A public address for this computer, lent by a relay over a reverse SSH tunnel.

`choose` names the relays to try, and a `Tunnel` keeps a line open to one of them and tells its
`Watcher` what happens. `Awake` keeps the computer from sleeping under a game.
"""

from facedown.relay.addresses import Address
from facedown.relay.awake import Awake
from facedown.relay.identity import Identity
from facedown.relay.line import Errand, Trouble
from facedown.relay.relays import Relay, choose
from facedown.relay.tunnel import Tunnel, Watcher

__all__ = [
    "Address",
    "Awake",
    "Errand",
    "Identity",
    "Relay",
    "Trouble",
    "Tunnel",
    "Watcher",
    "choose",
]
