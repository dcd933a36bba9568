"""A game's state as JSON, so that a long game opens without folding every move.

A snapshot is only a cache. One that is missing, damaged or of another shape is passed over.
"""

import zlib
from functools import cache
from typing import Any

from msgspec.json import Decoder, schema

from facedown.engine.codec import reader, to_json
from facedown.engine.game import AnyGame


def freeze(game: AnyGame, state: Any) -> str | None:
    snapshot = _shape_and_reader(game)[0] + to_json(state).decode()
    return snapshot if thaw(game, snapshot) == state else None


def thaw(game: AnyGame, snapshot: str) -> Any:
    """The state, or None."""
    shape, states = _shape_and_reader(game)
    try:
        return states.decode(snapshot[len(shape) :]) if snapshot.startswith(shape) else None
    except ValueError:
        return None


@cache  # building them takes as long as a whole move, or longer
def _shape_and_reader(game: AnyGame) -> tuple[str, Decoder[Any]]:
    kind = type(game.start(game.options()))
    shape = to_json(schema(kind, schema_hook=lambda custom: {"title": custom.__name__}))
    return f"{zlib.crc32(shape):08x}", reader(kind)
