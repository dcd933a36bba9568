"""The games that Facedown referees: a folder each, and a line here."""

from facedown.engine.game import AnyGame
from facedown.games.adventure import ADVENTURE
from facedown.games.destiny import DESTINY
from facedown.games.stack import STACK

GAMES: dict[str, AnyGame] = {
    STACK.id: STACK,
    ADVENTURE.id: ADVENTURE,
    DESTINY.id: DESTINY,
}
