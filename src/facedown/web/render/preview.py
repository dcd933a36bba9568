"""The card that a chat app draws for a link. It names the game, and nobody and nothing in it."""

from facedown.engine.frozen import Frozen
from facedown.engine.game import AnyGame
from facedown.web.render.templating import STATIC


class Preview(Frozen):
    """Its addresses are whole, since it is read far from the page."""

    link: str
    picture: str
    game: AnyGame | None


def preview(address: str, path: str, game: AnyGame | None) -> Preview:
    """`address` is the site's, with any sub-path."""
    name = game.id if game and _is_drawn(game.id) else "facedown"
    return Preview(link=address + path, picture=f"{address}/static/previews/{name}.png", game=game)


def _is_drawn(game: str) -> bool:
    return (STATIC / "previews" / f"{game}.png").exists()
