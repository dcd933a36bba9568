"""Who played whom at each point of a story, so that an old entry keeps the names of its day."""

from bisect import bisect_left
from collections.abc import Sequence

from facedown.engine.base import Event
from facedown.engine.characters import Characters, after
from facedown.tables.log.record import Record


class CharacterNames:
    """Worked out from the moves that stand, so a name that is undone or removed goes everywhere."""

    def __init__(self, records: Sequence[Record[Event]], undone: set[int]) -> None:
        self._records = records
        self._undone = undone
        self._versions: list[int] = []
        """The moves that have given a seat a character, named one or taken one away."""
        self._known: list[Characters] = [{}]
        """Before each of those moves, as far as anyone has asked."""

    def note(self, record: Record[Event]) -> None:
        for play in record.plays:
            if play.naming() is not None:
                self._versions.append(record.seq)
                return

    def reconsider(self, version: int) -> bool:
        """That move has been undone, redone or reworded. Says whether any name may have changed."""
        place = bisect_left(self._versions, version)
        if self._versions[place : place + 1] != [version]:
            return False
        del self._known[place + 1 :]
        return True

    def moves(self, versions: range) -> list[Record[Event]]:
        """Those that stand among these versions."""
        standing = (each for each in self._versions if each not in self._undone)
        return [self._records[each] for each in standing if each in versions]

    def before(self, version: int) -> Characters:
        place = bisect_left(self._versions, version)
        while len(self._known) <= place:
            characters, move = self._known[-1], self._versions[len(self._known) - 1]
            for play in () if move in self._undone else self._records[move].plays:
                characters = after(characters, play)
            self._known.append(characters)
        return self._known[place]
