"""Compiled templates, kept between starts: to read one back is far quicker than to compile it."""

from contextlib import suppress
from hashlib import blake2s
from importlib.metadata import version
from pathlib import Path

from jinja2 import BytecodeCache, FileSystemBytecodeCache
from jinja2.bccache import Bucket


class _Spare(FileSystemBytecodeCache):
    """A full disk or a damaged file costs time, and never a page."""

    def load_bytecode(self, bucket: Bucket) -> None:
        try:
            super().load_bytecode(bucket)
        except Exception:
            bucket.reset()

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            super().dump_bytecode(bucket)


def bytecode_cache(language: str) -> BytecodeCache | None:
    """In Jinja's own private folder among the temporary files, if there can be one."""
    # Jinja notices a changed template, but not changed settings, nor filters applied to constants.
    makers = b"".join(path.read_bytes() for path in sorted(Path(__file__).parent.glob("*.py")))
    edition = blake2s(makers + version("jinja2").encode(), digest_size=6).hexdigest()
    try:
        return _Spare(pattern=f"facedown-{edition}-{language}-%s.cache")
    except (OSError, RuntimeError):
        return None
