"""What the table is told of each event."""

from facedown.engine.base import Event
from facedown.engine.words import Told
from facedown.games.stack.story import contests, scenes


def tell(event: Event) -> Told | None:
    return contests.tell(event) or scenes.tell(event)
