"""How long a bot waits before its step, so that people can read, and can get in ahead of it."""

from facedown.engine.improv.scene import Step
from facedown.engine.words import plainly
from facedown.tables.story.reader import SPECTATOR
from facedown.tables.table import Table

_BEAT = 1.2
_BRISK_BEAT = 0.35
_CHARACTERS_A_SECOND = 28
_LONGEST_READ = 7.0
_LONGEST_BRISK_READ = 2.0
_PATIENCE = 8.0
_CHOOSING = 120.0
_LEAST_CHOOSING = 30.0


def beat(table: Table, pace: float) -> float:
    """Before a bot so much as thinks, since a person may be about to move again."""
    return 0 if table.hurried_by else pace * (_BRISK_BEAT if _is_brisk(table) else _BEAT)


def pause(table: Table, step: Step, pace: float) -> float:
    """Anyone's tap ends the reading. A wait for people to act ends only if all have tapped."""
    public, hurried_by = table.seen_by(None), table.hurried_by
    people = table.audience.present.intersection(public.room.people)
    if public.choice and public.awaited:
        # A program written before there were choices may never make one.
        return max(_CHOOSING * pace, _LEAST_CHOOSING)
    if hurried_by and hurried_by >= people:
        return 0
    # After an undo, someone may well want to undo more, or to redo.
    patient = table.just_undone or (step.patient and not _is_brisk(table))
    is_silent = not (step.say or step.move or step.hint)
    return pace * ((0 if hurried_by or is_silent else _reading_time(table)) + _PATIENCE * patient)


def _is_brisk(table: Table) -> bool:
    """Nobody should wait long for a game's first decision."""
    return table.just_begun and not table.seen_by(None).awaited


def _reading_time(table: Table) -> float:
    latest = table.story(SPECTATOR).page(limit=1).entries[-1]
    if _is_brisk(table):
        return min(len(latest.text) / _CHARACTERS_A_SECOND, _LONGEST_BRISK_READ)
    length = len(latest.text) + sum(len(plainly(told.words)) for told in latest.told)
    return min(length / _CHARACTERS_A_SECOND, _LONGEST_READ)
