"""`facedown`, with 256 open files and one second's patience: `impatient.py LOOP serve`.

The loop `windows` is asyncio's own, and its first accepts fail as they can on Windows. Its table
of file types is as wrong as a registry can be.
"""

import asyncio
import mimetypes
import resource
import sys

from facedown import cli
from facedown.web.connections import limits, loop


class Stumbling(asyncio.SelectorEventLoop):
    failures = 3

    async def sock_accept(self, sock):
        if self.failures:
            self.failures -= 1
            raise OSError(64, "The specified network name is no longer available")
        return await super().sock_accept(sock)


resource.setrlimit(resource.RLIMIT_NOFILE, (256, 256))
limits.PATIENCE, limits.FAREWELL, limits.SWEEP = 1, 1, 0.1
if sys.argv.pop(1) == "windows":
    loop.new_loop = lambda postgres: loop.bounded(Stumbling, limits.connections_allowed())
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
cli.main()
