"""What later moves have done to earlier entries: undone them, corrected them or replaced them."""

from collections.abc import Sequence

from facedown.engine.base import Event
from facedown.tables import events as e
from facedown.tables.log.record import Record


class Revisions:
    def __init__(self) -> None:
        self.undone: set[int] = set()
        self.corrected: dict[int, int] = {}
        """For each line that was corrected or removed, the version at which it last was."""
        self.touched: dict[int, list[int]] = {}
        """For each move that changed earlier entries, their ids."""
        self._replaces: dict[int, int] = {}
        self._replaced_by: dict[int, int] = {}

    def is_replaced(self, entry: int) -> bool:
        """Whether its line has been put another way, by a move that still stands."""
        return entry in self._replaced_by and self._replaced_by[entry] not in self.undone

    def note(self, record: Record[Event], standing: Sequence[Record[Event]]) -> None:
        """`standing` are the game's moves before this one."""
        for event in record.events:
            match event:
                case e.Undone():
                    self.undone.update(self._turn_over(record, event))
                case e.Redone():
                    self.undone.difference_update(self._turn_over(record, event))
                case e.Rewritten():
                    self.corrected[event.entry] = record.seq
                    self.touch(record, event.entry)
                case e.CopiesErased():
                    self.touch(record, *event.entries)
        for play in record.plays:
            if getattr(play, "replaces", False):
                alike = (m for m in reversed(standing) if any(p.type == play.type for p in m.plays))
                if earlier := next(alike, None):
                    self._replaces[record.seq] = earlier.seq
                    self._replaced_by[earlier.seq] = record.seq
                    self.touch(record, earlier.seq)

    def _turn_over(self, record: Record[Event], event: e.Undone | e.Redone) -> list[int]:
        entries = [event.entry, *(event.narration or ())]
        self.touch(record, *entries)
        if event.entry in self._replaces:
            self.touch(record, self._replaces[event.entry])
        return entries

    def touch(self, record: Record[Event], *entries: int) -> None:
        self.touched.setdefault(record.seq, []).extend(entries)
