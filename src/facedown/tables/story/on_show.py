"""The picture that a shared screen shows large: the latest that everyone may see."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from facedown.engine.board import BoardEvent, Pin
from facedown.tables.log.history import History
from facedown.tables.story.entries import entry_for
from facedown.tables.story.reader import SPECTATOR, read, read_board


class OnShow(NamedTuple):
    since: int
    picture: str
    description: str
    name: str = ""
    """Of its pin, if it is on one."""


def on_show(history: History) -> OnShow | None:
    """From this chapter's lines, or from the open pins."""
    pinned = [
        OnShow(_shown_at(history, pin), pin.picture, pin.description, pin.name)
        for pin in read_board(history.chapter, SPECTATOR)
        if pin.picture and not pin.settled
    ]
    return max([*islice(_on_lines(history), 1), *pinned], default=None)


def _on_lines(history: History) -> Iterator[OnShow]:
    """The latest first."""
    for place in reversed(history.album.hanging):
        if place.kind == "line" and (version := int(place.id)) > history.chapter.first:
            entry = entry_for(history, read(history, SPECTATOR, version))
            if entry.picture and not (entry.aside or entry.undone):
                yield OnShow(version, entry.picture, entry.description)


def _shown_at(history: History, pin: Pin) -> int:
    """When it got its picture or was revealed, whichever was later."""
    return max(
        version
        for version in history.pinned_in[pin.pin]
        for event in history.records[version].events
        if isinstance(event, BoardEvent) and event.pin == pin.pin
        if getattr(event, "picture", "") or getattr(event, "secret", None) is False
    )
