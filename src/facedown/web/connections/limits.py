"""How much, how slowly and how many. Sizes are in bytes, and times in seconds."""

import sys
from contextlib import suppress

TARGET = 8 * 1024
"""The path and query in a request's first line."""
HEADERS = 64 * 1024
"""A browser may hold 180 cookies for one site, and each can carry a whole table's tokens."""
HEADER_COUNT = 100
UNANSWERED = 16
"""Requests sent one behind another, without waiting for their answers."""
UNREAD = 4 * 1024 * 1024
"""A connection with this much waiting for it may send nothing more."""

PATIENCE = 20.0
"""For a request to arrive, or for anything that waits to be read."""
SLOWEST_BODY = 10_000
"""Each this many bytes of a body earn another second, so that a picture can take its time."""
LONGEST = 300.0
"""For the slowest body to arrive, or the slowest answer to leave a closed connection."""
LONGEST_UPLOAD = 1800.0
"""In place of that, for a body so long that it can only be a picture."""
FAREWELL = 2.0
"""For a refusal to be read. Hanging up on someone who is still sending would destroy it."""
SWEEP = 1.0

CONNECTIONS = 20_000
CONNECTIONS_BY_SELECT = 400
"""Windows' select() takes 512 sockets."""
SOCKETS_SHARE = 0.9
"""The rest is kept for requests, by which pages and programs can play without a socket."""
_OWN_FILES = 64


def connections_allowed() -> int:
    """Raise the allowance of open files, usually 1,024 or 256, and say how many it is good for."""
    if sys.platform == "win32":
        return CONNECTIONS
    import resource

    # A connection may need a second file: an asset, or the relay's end of it.
    wanted = 2 * CONNECTIONS + _OWN_FILES
    files, most = (
        wanted if each == resource.RLIM_INFINITY else min(each, wanted)
        for each in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    while most > files:
        with suppress(ValueError, OSError):  # macOS grants less than it says
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
            files = most
        most //= 2
    return max(files - _OWN_FILES, _OWN_FILES) // 2
