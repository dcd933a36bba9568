"""The two ways in which a move can be wrong. Both carry a sentence for the person who made it."""

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from facedown.engine.words import Words, plainly


class Refused(Exception):
    """A well-formed move that cannot be made. It has changed nothing and drawn nothing."""

    def __init__(self, code: str, message: Words) -> None:
        super().__init__(code, plainly(message))
        self.code = code
        self.words = message
        self.message = plainly(message)
        """In English."""

    def __str__(self) -> str:
        return self.message


class Malformed(ValueError):
    """A move, option or request that cannot be understood."""

    def __init__(self, words: Words) -> None:
        super().__init__(plainly(words))
        self.words = words

    @classmethod
    def because(cls, error: ValidationError) -> "Malformed":
        return cls(explain(error.errors(include_url=False)[0]))


def explain(problem: ErrorDetails) -> str:
    """One of pydantic's complaints as a sentence that names the field and the cause."""
    field = next((part for part in reversed(problem["loc"]) if isinstance(part, str)), "")
    name = f"“{_quotable(field)}”" if field else "That"
    context = problem.get("ctx", {})
    match problem["type"]:
        case "missing":
            return f"{name} is missing."
        case "extra_forbidden" | "unexpected_keyword_argument":
            return f"{name} does not belong here."
        case "string_too_short":
            return f"{name} is empty."
        case "string_too_long":
            return f"{name} is too long: the limit is {context['max_length']:,} characters."
        case "too_short":
            return f"{name} has too few: it needs at least {context['min_length']}."
        case "too_long":
            return f"{name} has too many: the limit is {context['max_length']}."
        case "string_unicode":
            return f"{name} holds a character that cannot be stored."
        case "union_tag_not_found":
            return "“type” is missing."
        case "union_tag_invalid":
            tag = _quotable(context["tag"])
            return f"“{tag}” is not a known type. Choose from {context['expected_tags']}."
        case "value_error":
            return f"{name} {context['error']}." if field else f"{context['error']}."
        case _:
            return f"{name} is not right: {problem['msg'][0].lower()}{problem['msg'][1:]}."


def _quotable(typed: str) -> str:
    return typed[:40].encode(errors="replace").decode()
