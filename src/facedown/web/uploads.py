"""The only requests that may be large. A file waits on disk, and never in memory."""

import re
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from tempfile import TemporaryFile

from starlette.requests import HTTPConnection

from facedown.engine.base import Seat
from facedown.engine.errors import Malformed
from facedown.engine.words import _
from facedown.pictures import convert
from facedown.pictures.limits import MAX_FILE
from facedown.storage import Unavailable
from facedown.tables.table import Table
from facedown.web import rates
from facedown.web.errors import PictureTooLarge, TooFast

FOR_A_SEAT = 4
IN_ALL = 40
"""Files that are arriving or waiting to be decoded, at one time."""

_AS_THE_BODY = re.compile(r"/(api/tables|t)/[^/]+/pictures")
_IN_A_FORM = re.compile(r"/t/[^/]+(/board(/[^/]+)?)?")


def brings_a_file(connection: HTTPConnection) -> bool:
    """A page with no script sends it in a move's own form."""
    multipart = connection.headers.get("content-type", "").startswith("multipart/form-data")
    path = connection.scope["path"]
    return bool(_AS_THE_BODY.fullmatch(path) or (multipart and _IN_A_FORM.fullmatch(path)))


class Uploads:
    def __init__(self, limits: rates.Rates) -> None:
        self._rates = limits
        self._under_way: Counter[Seat] = Counter()

    @contextmanager
    def counting(self, seat: Seat) -> Iterator[None]:
        """For as long as a file of this seat's is arriving or being decoded."""
        if self._under_way[seat] >= FOR_A_SEAT or self._under_way.total() >= IN_ALL:
            raise TooFast(_("Too many pictures are being sent at once. Try again in a moment."))
        self._under_way += Counter([seat])
        try:
            yield
        finally:
            self._under_way -= Counter([seat])

    async def take(self, table: Table, token: str, body: AsyncIterator[bytes]) -> str:
        """Make a picture of this file, and return its id."""
        seat = table.require_seat(token)
        self._rates.spend(rates.PICTURES, seat)
        try:
            with self.counting(seat), TemporaryFile() as file:
                async for piece in body:
                    if file.tell() + len(piece) > MAX_FILE:
                        raise PictureTooLarge
                    file.write(piece)
                if not file.tell():
                    raise Malformed(_("That file is empty."))
                converted = await convert(file)
        except OSError:
            raise Unavailable("There is no room in the temporary folder.") from None
        return await table.pictures.add(table.require_seat(token), converted)
