"""The games and packs that a server has been handed."""

import random
from collections.abc import Mapping

from facedown.engine.errors import Malformed
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.improv.pack import Pack
from facedown.engine.words import _, listed


class Library(Frozen):
    games: Mapping[str, AnyGame]
    packs: Mapping[str, Pack]

    def game(self, name: str) -> AnyGame:
        if name not in self.games:
            raise Malformed(
                _(
                    "There is no such game. Choose from {choices}.",
                    choices=listed(self.games, "comma"),
                )
            )
        return self.games[name]

    def packs_for(self, game: AnyGame) -> dict[str, Pack]:
        kind = game.improv.pack if game.improv else ()
        return {name: pack for name, pack in self.packs.items() if isinstance(pack, kind)}

    def any_pack(self, game: AnyGame) -> str:
        return random.choice(list(self.packs_for(game)) or [""])

    def pack(self, game: AnyGame, name: str) -> Pack:
        """The named pack or, if it has gone since the game began, the first that suits."""
        suitable = self.packs_for(game)
        return suitable.get(name) or next(iter(suitable.values()))
