"""A game's state as JSON, so that a long game opens without folding every move.

A snapshot is only a cache. One that is missing, damaged or of another shape is passed over.
"""

import json
import zlib
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from facedown.engine.game import AnyGame


def freeze(game: AnyGame, state: Any) -> str | None:
    shape, codec = codec_of(game)
    snapshot = shape + codec.dump_json(state).decode()
    return snapshot if thaw(game, snapshot) == state else None


def thaw(game: AnyGame, snapshot: str) -> Any:
    """The state, or None."""
    shape, codec = codec_of(game)
    try:
        return codec.validate_json(snapshot[len(shape) :]) if snapshot.startswith(shape) else None
    except ValidationError:
        return None


@cache
def codec_of(game: AnyGame) -> tuple[str, TypeAdapter[Any]]:
    codec: TypeAdapter[Any] = TypeAdapter(type(game.start(game.options())))
    return f"{zlib.crc32(json.dumps(codec.json_schema()).encode()):08x}", codec
