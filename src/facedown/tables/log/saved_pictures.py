"""The pictures in a saved table."""

import base64
import time
from collections.abc import Iterable, Iterator, Sequence

from pydantic import BaseModel, ConfigDict

from facedown.engine.base import Seat
from facedown.engine.errors import Malformed
from facedown.engine.words import _
from facedown.pictures import Converted, is_sound, size_of
from facedown.storage.pictures import Picture
from facedown.tables.log.history import History
from facedown.tables.rules.limits import MAX_PICTURE_BYTES, MAX_PICTURES

_MOST_WRITTEN = MAX_PICTURE_BYTES * 4 // 3 + 8 * MAX_PICTURES
"""Characters of base64, with its padding."""


class SavedPicture(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    picture: str
    seat: Seat
    small: str
    large: str


def written(pictures: Iterable[Picture]) -> Iterator[dict[str, str]]:
    """Less any that the disk has spoilt, for which `load` would refuse the whole table."""
    for each in filter(_is_sound, pictures):
        small, large = (base64.b64encode(webp).decode() for webp in (each.small, each.large))
        yield {"picture": each.id, "seat": each.seat, "small": small, "large": large}


def read(saved: Sequence[SavedPicture], code: str, history: History) -> list[Picture]:
    if len(saved) > MAX_PICTURES or sum(len(s.small + s.large) for s in saved) > _MOST_WRITTEN:
        raise Malformed(_("It holds more pictures than a table can."))
    unmet, found = set(history.album.hanging.values()), []
    for number, each in enumerate(saved, 1):
        small, large = _decoded(each.small), _decoded(each.large)
        at, size = int(time.time()), len(small) + len(large)
        picture = Picture(code, each.picture, each.seat, at, 0, size, small, large)
        if not (picture.id in unmet and picture.seat in history.room.names and _is_sound(picture)):
            raise Malformed(_("Its picture {n} is damaged, or no part of its story.", n=number))
        unmet.remove(picture.id)
        found.append(picture)
    return found


def _decoded(text: str) -> bytes:
    try:
        return base64.b64decode(text, validate=True)
    except ValueError:
        return b""


def _is_sound(picture: Picture) -> bool:
    size = size_of(picture.id)
    return size is not None and is_sound(Converted(size, picture.large, picture.small))
