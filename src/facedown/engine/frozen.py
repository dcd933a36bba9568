"""Immutable values, of which states, events and the insides of views are made."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeVar, dataclass_transform

__all__ = ["frozen", "replace"]

T = TypeVar("T")


@dataclass_transform(frozen_default=True, kw_only_default=True)
def frozen(cls: type[T]) -> type[T]:
    return dataclass(frozen=True, kw_only=True)(cls)


if TYPE_CHECKING:
    from dataclasses import replace
else:

    def replace(value, /, **changes):
        """`dataclasses.replace` without its run-time checks, which dominate folding a long game."""
        twin = object.__new__(type(value))
        twin.__dict__.update(value.__dict__, **changes)
        return twin
