"""Output that survives any encoding: on Windows, a pipe or a file is not UTF-8."""

import codecs
import io
import sys

_PLAIN = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "–": "-", "—": "-", "…": "...", "±": "+/-", "×": "x"}
)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    """Plain punctuation, and escapes for the rest, so that two names never look the same."""
    if not isinstance(error, UnicodeEncodeError):
        raise error
    lacking = error.object[error.start : error.end]
    return lacking.translate(_PLAIN).encode("ascii", "backslashreplace").decode(), error.end


def write_anything() -> None:
    codecs.register_error("facedown.nearest", _nearest)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="facedown.nearest")
