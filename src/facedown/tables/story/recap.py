"""“Previously”: what someone who comes back, or comes late, needs in order to join in."""

from collections.abc import Iterator
from itertools import islice

from facedown.engine.base import Seat
from facedown.engine.board import Pin
from facedown.engine.frozen import Frozen, replace
from facedown.tables.log.history import History
from facedown.tables.story.entries import Entry, Story
from facedown.tables.story.reader import Reader, read_board

_TURNING_POINTS = 3
_FURTHEST = 400
"""Moves that are looked back over."""
_A_LONG_BREAK = 3 * 60 * 60


class Recap(Frozen):
    threads: list[Pin]
    """The open threads and the running clocks."""
    moments: list[list[Entry]]
    """A few entries each, oldest first, with none of the referee's words but the outcome."""


def has_missed_much(history: History, seat: Seat, now: float) -> bool:
    """Whether they have yet to move since they came late, or since a long break."""
    if seat in history.latecomers:
        return True
    return history.has_a_past and now - history.last_signs.get(seat, now) >= _A_LONG_BREAK


def recap(history: History, reader: Reader) -> Recap:
    pins = read_board(history.chapter, reader)
    lines = list(_latest_first(history, reader))
    points = list(islice(_turns(lines), _TURNING_POINTS))
    # A story may turn with no card played, and the narrator's last word says where it stands.
    narration = (line for line in lines if line.narration and line.text)
    points += [[line] for line in islice(narration, 1 if points else _TURNING_POINTS)]
    moments, told = [], set[int]()
    for point in sorted(points, key=lambda point: point[0].id):
        if untold := [_outcome_only(line) for line in point if line.id not in told]:
            moments.append(untold)
        told.update(line.id for line in point)
    return Recap(
        threads=[pin for pin in pins if pin.kind in ("thread", "clock") and not pin.settled],
        moments=moments,
    )


def _latest_first(history: History, reader: Reader) -> Iterator[Entry]:
    """Back through the chapters that this one goes on from."""
    first = next(chapter.first for chapter in reversed(history.chapters) if not chapter.kept)
    story = Story(history, reader)
    for id in range(history.version, first - 1, -1)[:_FURTHEST]:
        entry = story.entry(id)
        if (entry.text or _decides(entry)) and not (entry.undone or entry.aside or entry.to):
            yield entry


def _turns(lines: list[Entry]) -> Iterator[list[Entry]]:
    """Each outcome, with the line that led to it and what the narrator then made of it."""
    for place, line in enumerate(lines):
        if _decides(line):
            before = lines[place + 1 : place + 2] if not line.text else []
            after = [later for later in lines[:place][-1:] if later.narration]
            yield [told for told in (*before, line, *after) if told is line or not _decides(told)]


def _decides(entry: Entry) -> bool:
    return bool(_outcome_only(entry).told)


def _outcome_only(entry: Entry) -> Entry:
    return replace(entry, told=tuple(told for told in entry.told if told.tone in ("good", "bad")))
