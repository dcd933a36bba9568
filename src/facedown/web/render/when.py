"""When things happened, for a server that may not know where its reader is."""

import time
from collections.abc import Sequence
from datetime import tzinfo
from zoneinfo import ZoneInfo

from facedown.engine.words import Message, _, ngettext
from facedown.tables.story.entries import Entry

_MINUTE, _HOUR, _DAY = 60, 60 * 60, 24 * 60 * 60
_LULL = 30 * _MINUTE


def ago(at: int, now: float | None = None) -> Message:
    """True in every time zone."""
    passed = int(time.time() if now is None else now) - at
    if passed < _MINUTE:
        return _("just now")
    if passed < _HOUR:
        return ngettext("{n} minute ago", "{n} minutes ago", passed // _MINUTE)
    if passed < _DAY:
        return ngettext("{n} hour ago", "{n} hours ago", passed // _HOUR)
    if (days := round(passed / _DAY)) < 60:
        return ngettext("{n} day ago", "{n} days ago", days)
    if days < 730:
        return ngettext("{n} month ago", "{n} months ago", days // 30)
    return ngettext("{n} year ago", "{n} years ago", days // 365)


def sittings(entries: Sequence[Entry]) -> dict[int, Message]:
    """How long ago each run of entries began, by its first one's place in the list."""
    found: dict[int, Message] = {}
    said = None
    for place, entry in enumerate(entries):
        after_a_lull = place == 0 or entry.at - entries[place - 1].at >= _LULL
        if after_a_lull and (words := ago(entry.at)) != said:
            found[place] = said = words
    return found


def zone(name: str) -> tzinfo | None:
    """The zone that a browser names. None, which stands for this machine's, if there is no such."""
    if len(name) > 64:
        return None
    try:
        return ZoneInfo(name)
    except (LookupError, ValueError, OSError, TypeError):
        return None
