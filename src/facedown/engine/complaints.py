"""What is wrong with a value that pydantic would not take, for a program and for a person."""

from pydantic_core import ErrorDetails

from facedown.engine.cards import NotACard
from facedown.engine.frozen import replace
from facedown.engine.words import Message, Words, _, amount, plainly

_THAT = _("That")


class Complaint(ValueError):
    """Raised by a validator, which does not know its field: its message leaves `{field}` blank.

    `advice` is for a person at a form, where the message would not do with “That” in the blank.
    """

    def __init__(self, message: Message, advice: Message | None = None) -> None:
        self._message = message
        self.advice = advice or self.about(_THAT)
        super().__init__(plainly(self.about(_THAT)))

    def about(self, field: Words) -> Message:
        return replace(self._message, values={**self._message.values, "field": field})


def field_of(problem: ErrorDetails) -> str:
    return next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "")


def explain(problem: ErrorDetails) -> Message:
    """For whoever writes a program, a pack or a flag: it names the field by its id."""
    id = field_of(problem)
    field = _("“{id}”", id=_quotable(id)) if id else _THAT
    context = problem.get("ctx", {})
    match problem["type"]:
        case "missing":
            return _("{field} is missing.", field=field)
        case "extra_forbidden" | "unexpected_keyword_argument":
            return _("{field} does not belong here.", field=field)
        case "string_too_short":
            return _("{field} is empty.", field=field)
        case "string_too_long":
            most = amount(context["max_length"])
            return _("{field} is too long: the limit is {n} characters.", field=field, n=most)
        case "too_short":
            least = context["min_length"]
            return _("{field} has too few: it needs at least {n}.", field=field, n=least)
        case "too_long":
            return _(
                "{field} has too many: the limit is {n}.", field=field, n=context["max_length"]
            )
        case "string_unicode":
            return _("{field} holds a character that cannot be stored.", field=field)
        case "union_tag_not_found":
            return _("“type” is missing.")
        case "union_tag_invalid":
            return _(
                "“{typed}” is not a known type. Choose from {types}.",
                typed=_quotable(context["tag"]),
                types=context["expected_tags"],
            )
        case "value_error" if isinstance(context["error"], Complaint):
            return context["error"].about(field)
        case "value_error" if isinstance(context["error"], NotACard):
            return _("{field} is not a card: write rank then suit, such as 10H or QS.", field=field)
        case _:
            reason = problem["msg"][0].lower() + problem["msg"][1:]  # pydantic's own English
            return _("{field} is not right: {reason}.", field=field, reason=reason)


def advise(problem: ErrorDetails) -> Message:
    """For a person at a form, who has never seen a field's id: it says what to do."""
    context = problem.get("ctx", {})
    match problem["type"]:
        case "missing":
            return _("Something is missing. Fill it in or choose it, then try again.")
        case "string_too_short":
            return _("That is empty. Write something first.")
        case "string_too_long":
            return _(
                "“{start}…” is too long: the limit is {n} characters.",
                start=_quotable(problem["input"], 20).strip(),
                n=amount(context["max_length"]),
            )
        case "too_short":
            return _("That is too few. Give at least {n}.", n=context["min_length"])
        case "too_long":
            return _("That is too many. Give {n} at most.", n=context["max_length"])
        case "greater_than_equal":
            return _("The number must be {n} or more.", n=context["ge"])
        case "less_than_equal":
            return _("The number must be {n} or less.", n=context["le"])
        case "multiple_of":
            return _("The number must be a multiple of {n}.", n=context["multiple_of"])
        case "int_parsing" | "int_type" | "int_from_float" | "int_parsing_size":
            return _("It must be a whole number.")
        case "string_unicode":
            return _("That holds a character that cannot be stored.")
        case "literal_error":
            return _("That is not one of the choices. Pick one, then try again.")
        case "value_error" if isinstance(context["error"], Complaint):
            return context["error"].advice
        case _:
            return _("That could not be understood. Reload the page, then try again.")


def _quotable(typed: str, letters: int = 40) -> str:
    return typed[:letters].encode(errors="replace").decode()
