"""What the table is told of each event."""

from facedown.engine.base import Event, Seat
from facedown.engine.words import Told
from facedown.games.stack.events import PremiseSet
from facedown.games.stack.story import contests, scenes


def tell(event: Event) -> Told | None:
    return contests.tell(event) or scenes.tell(event)


def tell_by(event: Event, seat: Seat) -> Told | None:
    return scenes.premise_by(event, seat) if isinstance(event, PremiseSet) else None
