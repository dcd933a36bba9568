"""Frozen values as JSON and back, with the cards, moves and house rules that they hold."""

from typing import Any

import msgspec
from pydantic import BaseModel

from facedown.engine.cards import Card


def _typed(kind: type[Card | BaseModel], plain: Any) -> object:
    return kind.of(str(plain)) if issubclass(kind, Card) else kind.model_validate(plain)


def _plain(value: object) -> object:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, BaseModel):
        return vars(value)
    raise NotImplementedError(f"A {type(value).__name__} cannot be written as JSON.")


to_json = msgspec.json.Encoder(enc_hook=_plain).encode


def reader(kind: Any) -> msgspec.json.Decoder[Any]:
    """What it cannot read as this type, it refuses with a `ValueError`."""
    return msgspec.json.Decoder(kind, dec_hook=_typed)
