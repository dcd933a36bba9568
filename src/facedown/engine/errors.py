"""The two ways in which a move can be wrong. Both carry a sentence for the person who made it."""

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from facedown.engine.complaints import advise, explain, field_of
from facedown.engine.words import Message, Series, _, marked, plainly, sentences


class Refused(Exception):
    """A well-formed move that cannot be made. It has changed nothing and drawn nothing."""

    def __init__(self, code: str, message: Message | Series) -> None:
        super().__init__(code, plainly(message))
        self.code = code
        self.words = message
        self.message = plainly(message)
        """In English."""

    def __str__(self) -> str:
        return self.message


class Malformed(ValueError):
    """A move, option or request that cannot be understood."""

    def __init__(self, words: Message | Series, advice: Message | Series | None = None) -> None:
        super().__init__(plainly(words))
        self.words = words
        self.advice = advice or words
        """What a page says instead, where `words` would name a field by its id."""

    @classmethod
    def because(cls, error: ValidationError, model: type[BaseModel] | None = None) -> "Malformed":
        return cls.from_problem(error.errors(include_url=False)[0], model)

    @classmethod
    def from_problem(
        cls, problem: ErrorDetails, model: type[BaseModel] | None = None
    ) -> "Malformed":
        """Where the model gives the field a title, a person is pointed to it by that."""
        field = model.model_fields.get(field_of(problem)) if model else None
        pointer = (
            _("Check “{title}”.", title=marked(field.title)) if field and field.title else None
        )
        return cls(explain(problem), sentences(pointer, advise(problem)))
