"""Places in the referee's words. What somebody typed stays as it is; its stand-in is translated."""

from facedown.engine.words import Message, Words, _, pgettext
from facedown.games.adventure.state import UNWRITTEN, Route

_UNWRITTEN = {
    UNWRITTEN.origin: pgettext("a journey's start, if nobody named it", "home"),
    UNWRITTEN.destination: pgettext("its end, if nobody named it", "the far side of the world"),
}


def place(name: str) -> Words:
    return _UNWRITTEN.get(name, name)


def title(route: Route) -> Message:
    end = place(route.destination)
    if route.origin == UNWRITTEN.origin:
        return _("Home to {destination}", destination=end)
    start = route.origin[:1].upper() + route.origin[1:]
    return _("{origin} to {destination}", origin=start, destination=end)
