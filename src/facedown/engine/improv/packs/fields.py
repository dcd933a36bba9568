"""The kinds of field that a pack has: texts with blanks, and lists of ids."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationInfo

from facedown.engine.complaints import Complaint
from facedown.engine.text import Line, required, storable
from facedown.engine.words import Message, Words, _, listed

MAX_TEXT = 1500
"""Short enough that a result and its twist make one post."""

BLANK = re.compile(r"\{(\w+)(\.\w+)?\}")
"""A name, and perhaps one of its forms, as in `{ally.she}`."""
WITH_FORMS = ("foe", "place", "ally", "traitor")
THEIRS = ("their_person", "their_place", "their_thing", "their_thread")
PERSONAL = ("trade", "look")

# Half a blank counts too: `{who` is a slip, and would be read out as it stands.
_BRACED = re.compile(r"\{[^{}]{0,30}\}|\{\w{0,30}|\b\w{1,30}\}|\}")


def _unknown(typed: Words, known: list[str]) -> Message:
    if not known:
        return _("{field} has an unknown blank: {typed}. No blank is filled in here.", typed=typed)
    return _(
        "{field} has an unknown blank: {typed}. Choose from {known}.",
        typed=typed,
        known=listed(known, "comma"),
    )


def blanks(*usual: str) -> AfterValidator:
    """Wherever `{place}` may stand, so may the blanks that are given as the context."""

    def is_known(found: str, names: tuple[str, ...]) -> bool:
        blank = BLANK.fullmatch(found)
        return bool(blank and blank[1] in names and (blank[1] in WITH_FORMS or not blank[2]))

    def check(text: str, info: ValidationInfo) -> str:
        if "{" not in text and "}" not in text:
            return text
        names = (*usual, *(info.context or ())) if "place" in usual else usual
        if unknown := [found for found in _BRACED.findall(text) if not is_known(found, names)]:
            known = [f"{{{name}}}" for name in names]
            raise Complaint(_unknown(listed(unknown[:5], "comma"), known))
        return text

    return AfterValidator(check)


def _as_id(typed: object) -> object:
    return " ".join(typed.casefold().split()) if isinstance(typed, str) else typed


def _split(typed: object) -> object:
    if isinstance(typed, str):
        return [part.strip() for part in typed.split(",") if part.strip()]
    return [typed] if isinstance(typed, int) else typed


commas = BeforeValidator(_split)
"""A list may be written as one text with commas."""
one_or_more = BeforeValidator(lambda typed: [typed] if isinstance(typed, str) else typed)
# The games draw from every list without looking, so none may be empty.
some = Field(min_length=1)

Label = Annotated[Line, blanks()]
Labels = Annotated[tuple[Label, ...], some]
Id = Annotated[Label, Field(max_length=60), BeforeValidator(_as_id)]
Ids = Annotated[tuple[Id, ...], commas]
Forms = dict[str, Label]
"""Other words for someone or something, by any names that the pack likes: `she`, `del`."""

Text = Annotated[str, Field(max_length=MAX_TEXT), storable, required]
AboutAll = Annotated[Text, blanks("foe", "place")]
AboutOne = Annotated[Text, blanks("who", "foe", "place")]


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
