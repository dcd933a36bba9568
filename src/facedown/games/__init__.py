"""The games that Facedown referees: a folder each, and a line here."""

from facedown.engine.game import AnyGame

GAMES: dict[str, AnyGame] = {}
