"""Each file is decoded by a process of its own, which gives way to the server.

So no move waits for one, its memory is given back, and a decoder that crashes or hangs costs only
that picture.
"""

import asyncio
import io
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, NamedTuple

from facedown.engine.errors import Malformed
from facedown.engine.words import _
from facedown.pictures import limits

PATIENCE = 60
"""Seconds for one picture."""

# By its path, since importing the package would take longer than most pictures do.
_COMMAND = (sys.executable, "-P", str(Path(__file__).with_name("converter.py")))
_RECIPE = (
    limits.MAX_PHOTO_PIXELS,
    limits.MAX_OTHER_PIXELS,
    limits.SIDE,
    limits.SMALL_SIDE,
    limits.MAX_KEPT,
)
_FAULTS = {
    b"unknown": _("That file is not a JPEG, PNG, WebP, GIF or HEIC picture."),
    b"damaged": _("That picture is damaged or cut short."),
    b"vast": _(
        "That picture has too many pixels: the limit is {photo} million for JPEG and HEIC, "
        "and {other} million for the rest.",
        photo=limits.MAX_PHOTO_PIXELS // 1_000_000,
        other=limits.MAX_OTHER_PIXELS // 1_000_000,
    ),
}
_TOO_HARD = _("This server could not read that picture. Try a smaller one.")

# A HEIC cannot be decoded at a smaller size, so the largest takes 1.4 GB. They go one at a time.
_heics = ThreadPoolExecutor(1, "facedown-heics")
_others = ThreadPoolExecutor(2, "facedown-pictures")


class Converted(NamedTuple):
    """Both are WebP, and hold nothing but pixels."""

    size: tuple[int, int]
    large: bytes
    small: bytes


async def convert(file: IO[bytes]) -> Converted:
    """Upright, scaled down and encoded afresh. The file must be one on disk."""
    file.seek(4)
    queue = _heics if file.read(4) == b"ftyp" else _others
    return await asyncio.get_running_loop().run_in_executor(queue, _convert, file)


def _convert(file: IO[bytes]) -> Converted:
    file.flush()
    os.lseek(file.fileno(), 0, os.SEEK_SET)  # `file.seek` might move only within its buffer
    command = [*_COMMAND, *map(str, _RECIPE)]
    try:
        done = subprocess.run(
            command, stdin=file, capture_output=True, timeout=PATIENCE, check=True
        )
    except (subprocess.SubprocessError, OSError):
        raise Malformed(_TOO_HARD) from None
    heading, _line_end, both = done.stdout.partition(b"\n")
    if heading in _FAULTS:
        raise Malformed(_FAULTS[heading])
    width, height, length = map(int, heading.split())
    return Converted((width, height), both[:length], both[length:])


def is_sound(converted: Converted) -> bool:
    """Whether `convert` could have made these, which come from a saved table or a bad disk."""
    large, small = _measure(converted.large), _measure(converted.small)
    return large == converted.size and small is not None and max(small) <= limits.SMALL_SIDE


def _measure(webp: bytes) -> tuple[int, int] | None:
    from PIL import Image

    # Its header gives its length, and anything after that is a stowaway.
    if len(webp) > limits.MAX_KEPT or int.from_bytes(webp[4:8], "little") + 8 != len(webp):
        return None
    try:
        with Image.open(io.BytesIO(webp), formats=["WEBP"]) as image:
            if max(image.size) > limits.SIDE or image.info.keys() & {"exif", "xmp", "icc_profile"}:
                return None
            image.load()
            return image.size
    except (OSError, EOFError, ValueError, Image.DecompressionBombError):
        return None
