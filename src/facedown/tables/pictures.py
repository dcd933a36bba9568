"""A table's pictures: sent by a seat, shown by a move, and deleted once nothing shows them.

Until a move shows it, a picture is its sender's alone. The log holds only its id.
"""

from facedown.engine.base import Event, Seat
from facedown.engine.errors import Refused
from facedown.engine.words import _, amount
from facedown.pictures import Converted, new_id, size_of
from facedown.storage import Conflict, Store, pictures
from facedown.tables.errors import NoSuchTable
from facedown.tables.log.history import History
from facedown.tables.log.record import Record
from facedown.tables.register import Clock
from facedown.tables.rules.draft import Draft
from facedown.tables.rules.limits import MAX_PICTURE_BYTES, MAX_PICTURES
from facedown.tables.story.reader import Reader, may_see

UNUSED_FOR = 24 * 60 * 60
"""Seconds after which a picture that was never used is let go."""
_UNUSED_WHEN_FULL = 10 * 60


class Pictures:
    def __init__(self, code: str, history: History, store: Store, clock: Clock) -> None:
        self._code = code
        self._history = history
        self._store = store
        self._clock = clock

    async def add(self, seat: Seat, converted: Converted) -> str:
        id, now, size = (
            new_id(converted.size),
            self._clock(),
            len(converted.small) + len(converted.large),
        )
        new = pictures.Picture(
            self._code, id, seat, int(now), None, size, converted.small, converted.large
        )
        room = pictures.Allowance(MAX_PICTURES, MAX_PICTURE_BYTES, now - _UNUSED_WHEN_FULL)
        try:
            if await pictures.add(self._store, new, room):
                return id
        except Conflict:
            raise NoSuchTable from None
        full = _(
            "This table has no room for more pictures: the limit is {count}, or {size} MB. "
            "Remove some first.",
            count=amount(MAX_PICTURES),
            size=MAX_PICTURE_BYTES // 1_000_000,
        )
        raise Refused("pictures_full", full)

    def shows(self, reader: Reader, id: str) -> bool:
        return may_see(self._history, reader, id)

    async def read(self, reader: Reader, id: str, *, small: bool = False) -> bytes | None:
        """None alike for a picture that is not there, and for one that this reader may not see."""
        if size_of(id) and (self.shows(reader, id) or await self._is_waiting(reader.seat, id)):
            return await pictures.read(self._store, self._code, id, small=small)
        return None

    async def follow(self, draft: Draft, record: Record[Event]) -> None:
        """Keep what this move shows, and delete what it takes down, in its own transaction."""
        album = self._history.album
        if not (changes := album.changes(record)):
            return
        for id in filter(None, changes.values()):
            await self._require_own(record.seat, id)
            draft.also.append(pictures.keeping(self._code, id, record.seq))
        if freed := album.freed_by(changes):
            draft.also.append(pictures.removing(self._code, freed))
            draft.erases = True

    async def _is_waiting(self, seat: Seat | None, id: str) -> bool:
        return seat is not None and await pictures.is_waiting(self._store, self._code, id, seat)

    async def _require_own(self, seat: Seat | None, id: str) -> None:
        now = self._clock()
        if not (
            seat and size_of(id) and await pictures.hold(self._store, self._code, id, seat, now)
        ):
            gone = _("That picture is not one of yours, or is no longer here. Choose it again.")
            raise Refused("no_such_picture", gone)
