"""A book's pictures. Its writers leave a gap for each, which is filled as the file is sent."""

import re
from base64 import b64encode
from collections.abc import AsyncIterator, Iterable

from facedown.storage import Store, pictures
from facedown.tables.pacing import streamed

_GAP = re.compile(r"\0(small|large) ([\w-]+)\0")  # nothing that is typed can hold a NUL


def gap(picture: str, *, small: bool = False) -> str:
    return f"\0{'small' if small else 'large'} {picture}\0"


async def illustrated(pieces: Iterable[str], store: Store, code: str) -> AsyncIterator[str]:
    """Only one picture is in memory at a time."""
    async for text in streamed(pieces):
        done = 0
        for found in _GAP.finditer(text):
            data = await pictures.read(store, code, found[2], small=found[1] == "small")
            yield text[done : found.start()]
            yield f"data:image/webp;base64,{b64encode(data or b'').decode()}"
            done = found.end()
        yield text[done:]
