"""People's names: shown as typed, but never so alike that two cannot be told apart."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Annotated

from pydantic import AfterValidator, Field

from facedown.engine.complaints import Complaint
from facedown.engine.errors import Refused
from facedown.engine.text import one_line, storable
from facedown.engine.words import _

MAX_NAME = 40

_UNSEEN_KINDS = ("Cc", "Cf", "Zl", "Zp", "Zs")
_UNSEEN = re.compile(r"[\u034f\u115f\u1160\u2800\ufe00-\ufe0f]")
"""Fillers and selectors that count as letters or marks, but draw nothing."""


def likeness(name: str) -> str:
    """What is left of a name without its letter case, spacing and invisible characters."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    seen = (letter for letter in plain if unicodedata.category(letter) not in _UNSEEN_KINDS)
    return _UNSEEN.sub("", "".join(seen))


def _visible(name: str) -> str:
    if not likeness(name):
        raise Complaint(_("{field} is empty."), _("Type a name that others can see."))
    return name


Name = Annotated[
    str, Field(min_length=1, max_length=MAX_NAME), storable, one_line, AfterValidator(_visible)
]


def is_free(name: str, taken: Iterable[str]) -> bool:
    return likeness(name) not in map(likeness, taken)


def require_free(name: str, taken: Iterable[str]) -> None:
    if twin := next((other for other in taken if likeness(other) == likeness(name)), None):
        raise Refused(
            "name_taken",
            _("Someone here is already called {name}. Choose another name.", name=twin),
        )
