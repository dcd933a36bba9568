"""How much a table holds."""

from array import array
from collections.abc import Iterable

from facedown.engine.base import Event
from facedown.engine.board import PinChanged, Pinned, Unpinned
from facedown.engine.codec import to_json
from facedown.engine.common import Ended, Left
from facedown.tables import events as e
from facedown.tables.log.record import Record

_HOUSEKEEPING = (
    *(e.CopiesErased, e.ModelAllowed),
    *(e.Paused, e.Locked, e.HostChosen, e.Voted, e.VotesEnded, e.StoodIn, e.AlertsSet),
    *(e.Unseated, e.TokenIssued, e.SeatHandedOver, e.SeatAsked, e.AskRefused, e.SeatRegained),
)


class Size:
    def __init__(self) -> None:
        self.moves = 0
        """Not counting housekeeping, and less one for each line that was removed."""
        self.characters = 0
        """Of all that people have typed and not since removed."""
        self.stored = 0
        """Characters of JSON in the log."""
        self.rows = array("I")
        """How many of those each row has."""

    def add(self, record: Record[Event], stored: int) -> None:
        self.rows.append(stored)
        self._count(record, stored, 1)

    def erase(self, old: Record[Event], new: Record[Event], stored: int) -> None:
        self._count(old, self.rows[old.seq], -1)
        self._count(new, stored, 1)
        self.rows[new.seq] = stored

    def _count(self, record: Record[Event], stored: int, sign: int) -> None:
        self.stored += sign * stored
        if not is_housekeeping(record):
            self.moves += sign
            self.characters += sign * _typed(record)

    def rewrite(self, old: Record[Event], new: Record[Event]) -> None:
        self.characters += _typed(new) - _typed(old)
        if not new.text:
            self.moves -= 1


def is_housekeeping(record: Record[Event]) -> bool:
    """Whether it keeps people safe or the table in order, and adds nothing to the story."""
    if record.plays and not _has_a_parting(record.plays):
        return False
    if any(isinstance(event, e.PackRemoved) for event in record.events):
        return True  # with the choice of another in its place
    return all(isinstance(event, _HOUSEKEEPING) or _is_removal(event) for event in record.events)


def _has_a_parting(plays: Iterable[Event]) -> bool:
    for play in plays:
        if isinstance(play, Ended) or (isinstance(play, Left) and play.for_good):
            return True
    return False


def _is_removal(event: Event) -> bool:
    match event:
        case Unpinned() | e.Rewritten(wording="") | e.Portrayed(picture=""):
            return True
        case PinChanged(name=None, ticks=None, settled=None, secret=None | True):
            return not (event.note or event.picture or event.description)
        case _:
            return False


def _typed(record: Record[Event]) -> int:
    count = len(record.text)
    for event in record.events:
        if isinstance(event, Pinned | PinChanged):
            count += len(event.name or "") + len(event.note or "") + len(event.description or "")
        elif isinstance(event, e.Portrayed):
            count += len(event.description)
        elif (bare := event.without_labels()) is not event:
            count += _longer(event, bare)
    for play in record.plays:
        if (bare := play.without_labels()) is not play:
            count += _longer(play, bare)
    return count


def _longer(event: Event, bare: Event) -> int:
    return max(0, len(to_json(event).decode()) - len(to_json(bare).decode()))
