"""Someone who leaves and comes back gets a new seat, but the credits should name them once."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import asdict

from facedown.engine.base import Event, Seat
from facedown.engine.common import Joined
from facedown.engine.frozen import Frozen, replace


def in_latest_seats(events: Sequence[Event], returned: Mapping[Seat, Seat]) -> Sequence[Event]:
    """The events as if each person had always had the last seat in which they played."""
    latest: dict[Seat, Seat] = {}
    played = {event.seat for event in events if isinstance(event, Joined)}
    for old, new in reversed(list(returned.items())):
        if new in played:
            latest[old] = latest.get(new, new)
    return [_reseated(event, latest) for event in events] if latest else events


def _reseated(value: Any, latest: Mapping[Seat, Seat]) -> Any:
    match value:
        case str():
            return latest.get(value, value)
        case tuple():
            return tuple(_reseated(item, latest) for item in value)
        case dict():
            return dict(_reseated(item, latest) for item in value.items())
        case Frozen():
            fields = {name: _reseated(field, latest) for name, field in asdict(value).items()}
            return replace(value, **fields)
        case _:
            return value
