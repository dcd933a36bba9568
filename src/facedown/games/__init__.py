"""The games that Facedown referees: a folder each, and a line here."""

from facedown.engine.game import AnyGame
from facedown.games.adventure import ADVENTURE

GAMES: dict[str, AnyGame] = {
    ADVENTURE.id: ADVENTURE,
}
