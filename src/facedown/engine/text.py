"""The kinds of text that people type, with their limits."""

from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, Field

from facedown.engine.complaints import Complaint
from facedown.engine.words import _

MAX_POST = 4000
MAX_LINE = 200


def _storable(text: str) -> str:
    if "\0" in text:
        raise Complaint(_("{field} holds a character that cannot be stored."))
    return text


def _not_blank(text: str) -> str:
    if not text.strip():
        raise Complaint(_("{field} is empty."), _("That is empty. Write something first."))
    return text


def _nothing_if_blank(text: object) -> object:
    return "" if text is None or (isinstance(text, str) and not text.strip()) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())


storable = AfterValidator(_storable)
required = AfterValidator(_not_blank)
one_line = AfterValidator(_one_line)
_optional = BeforeValidator(_nothing_if_blank)

Post = Annotated[str, Field(min_length=1, max_length=MAX_POST), storable, required]
"""Story text, kept exactly as typed."""
OptionalPost = Annotated[str, Field(max_length=MAX_POST), storable, _optional]

Line = Annotated[str, Field(min_length=1, max_length=MAX_LINE), storable, one_line, required]
"""A label, such as a place or an occupation, with its spaces tidied."""
OptionalLine = Annotated[str, Field(max_length=MAX_LINE), storable, one_line, _optional]
