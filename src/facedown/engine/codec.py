"""Frozen values as JSON and back, with the cards, moves and house rules that they hold."""

from operator import attrgetter
from typing import Any

import msgspec
from pydantic import BaseModel

from facedown.engine.cards import Card


def _typed(kind: type[Card | BaseModel], plain: Any) -> object:
    return kind.model_validate(plain) if issubclass(kind, BaseModel) else kind.of(str(plain))


to_json = msgspec.json.Encoder(enc_hook=attrgetter("plain")).encode
"""Whatever msgspec does not know must have a `plain` form. A hook in Python would be slower."""


def reader(kind: Any) -> msgspec.json.Decoder[Any]:
    """What it cannot read as this type, it refuses with a `ValueError`."""
    return msgspec.json.Decoder(kind, dec_hook=_typed)
