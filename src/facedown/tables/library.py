"""The games and packs that a server has been handed."""

import random
from collections.abc import Mapping

from facedown.engine.errors import Malformed
from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.engine.improv.packs.pack import Pack
from facedown.engine.words import _, listed

OWN = "own:"
"""Begins the id of a pack that was added to one table. No file's id has a colon."""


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

    def on_offer(self, game: AnyGame, language: str) -> dict[str, Pack]:
        """The table's own first, then those in its language, then those in English."""
        suitable = self.packs_for(game).items()
        return dict(
            sorted(
                suitable, key=lambda each: (not each[0].startswith(OWN), _far(each[1], language))
            )
        )

    def speaks(self, game: AnyGame, language: str) -> bool:
        return any(_far(pack, language) == 0 for pack in self.packs_for(game).values())

    def any_pack(self, game: AnyGame, language: str = "en") -> str:
        """One in this language, or failing that in English, or failing that in any."""
        far = {name: _far(pack, language) for name, pack in self.packs_for(game).items()}
        nearest = min(far.values(), default=0)
        return random.choice([name for name in far if far[name] == nearest] or [""])

    def pack(self, game: AnyGame, name: str, language: str = "en") -> Pack:
        """The named pack or, if it has gone since the game began, the first on offer."""
        return self.packs_for(game).get(name) or next(iter(self.on_offer(game, language).values()))


def _far(pack: Pack, language: str) -> int:
    """How far a pack is from a table's language. `es-MX` is as good as `es`."""
    written, wanted = (tag.lower().partition("-")[0] for tag in (pack.language, language))
    return 0 if written == wanted else 1 if written == "en" else 2
