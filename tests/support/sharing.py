"""A real server with `--share`, through a stand-in relay and never a public one."""

import os
import re
from contextlib import contextmanager
from unittest.mock import patch

from tests.support.server import Server


class SharedServer(Server):
    @property
    def address(self):
        """The latest that it has printed."""
        return re.findall(r"Friends anywhere can join at (\S+)", self.log)[-1]

    @property
    def host_link(self):
        return re.search(r"To open a table, go to (\S+)", self.log)[1]

    @property
    def key(self):
        return self.host_link.partition("key=")[2]


@contextmanager
def shared(folder, relay, **settings):
    """The computer that runs the tests is left free to sleep."""
    with (
        patch.dict(os.environ, WAKEPY_FORCE_FAILURE="1"),
        SharedServer(
            folder / "facedown.sqlite", share="on", relay=relay.name, **settings
        ) as server,
    ):
        yield server
