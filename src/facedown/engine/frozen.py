"""Immutable values, of which states, events and views are made."""

from typing import TYPE_CHECKING, Any, dataclass_transform

from msgspec import Struct, StructMeta

if TYPE_CHECKING:
    from dataclasses import replace  # mypy checks this one's fields against the class
else:
    from msgspec.structs import replace

__all__ = ["Frozen", "replace"]


class _Freezer(StructMeta):
    """Spares every class from repeating these two settings."""

    def __new__(cls, *definition: Any, **settings: Any) -> "_Freezer":
        settings.update(frozen=True, kw_only=True)
        return super().__new__(cls, *definition, **settings)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Frozen(Struct, frozen=True, metaclass=_Freezer):
    """Like a frozen dataclass, but several times quicker to make, copy, compare and store."""
