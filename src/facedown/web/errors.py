"""Turns whatever went wrong into a status, a code and a sentence."""

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from facedown.engine.errors import Malformed, Refused
from facedown.engine.frozen import Frozen
from facedown.engine.text import MAX_POST
from facedown.engine.words import Message, Words, _, amount, plainly
from facedown.pictures.limits import MAX_FILE
from facedown.settings import MAX_REQUEST
from facedown.storage import Corrupt, Gone, StorageError
from facedown.tables.errors import Damaged, LockedOut, NoSuchTable, WrongToken
from facedown.tables.own_packs import NotText, PackTooLarge, Unusable


class TooFast(Refused):
    def __init__(self, words: Message) -> None:
        super().__init__("too_fast", words)


class TooLarge(Refused):
    def __init__(self) -> None:
        words = _(
            "That is too large: the limit is {characters} characters a post, "
            "and {bytes} bytes a request.",
            characters=amount(MAX_POST),
            bytes=amount(MAX_REQUEST),
        )
        super().__init__("too_large", words)


class PictureTooLarge(Refused):
    WORDS = _("That file is too large: the limit is {n} MB a picture.", n=MAX_FILE // 1_000_000)

    def __init__(self) -> None:
        super().__init__("too_large", self.WORDS)


class CrossSite(Refused):
    def __init__(self) -> None:
        super().__init__("cross_site", _("That request did not come from Facedown's own pages."))


class NoHostKey(Refused):
    def __init__(self, words: Message) -> None:
        super().__init__("no_host_key", words)


class Problem(Frozen):
    status: int
    code: str
    words: Words
    """For people."""
    naming_the_field: Words | None = None

    @property
    def message(self) -> str:
        """In English, for programs."""
        return plainly(self.naming_the_field or self.words)


EXPECTED = (
    Refused,
    Malformed,
    StorageError,
    ValidationError,
    RequestValidationError,
    HTTPException,
    ClientDisconnect,
)

_STATUSES: dict[type[Refused], int] = {
    WrongToken: 401,
    LockedOut: 401,
    CrossSite: 403,
    NoHostKey: 403,
    NoSuchTable: 404,
    TooLarge: 413,
    PackTooLarge: 413,
    Unusable: 422,
    NotText: 422,
    PictureTooLarge: 413,
    TooFast: 429,
    Damaged: 503,
}


def problem(error: Exception) -> Problem:
    match error:
        case Refused():
            status = _STATUSES.get(type(error), 409)
            return Problem(status=status, code=error.code, words=error.words)
        case Corrupt() | Gone():
            words = _(
                "That could not be saved: the database is damaged or missing. "
                "Tell whoever runs the server."
            )
            return Problem(status=503, code="unavailable", words=words)
        case StorageError():
            words = _("That could not be saved: the database is full or out of reach. Try again.")
            return Problem(status=503, code="unavailable", words=words)
        case RequestValidationError() if error.errors()[0]["type"] == "json_invalid":
            place = amount(error.errors()[0]["loc"][1] + 1)
            words = _("The body is not valid JSON: reading stopped at character {n}.", n=place)
            return problem(Malformed(words))
        case RequestValidationError() if error.errors()[0]["loc"] == ("body",):
            return problem(
                Malformed(_("The body must be a JSON object, sent as application/json."))
            )
        case ValidationError() | RequestValidationError():
            return problem(Malformed.from_problem(error.errors()[0]))
        case HTTPException(status_code=413):
            return problem(TooLarge())
        case HTTPException(status_code=400) | ClientDisconnect():
            return problem(Malformed(_("That request could not be read, or is nested too deeply.")))
        case HTTPException(status_code=405):
            return Problem(status=405, code="wrong_method", words=_("That is not done here."))
        case HTTPException():
            return Problem(status=404, code="not_found", words=_("There is no such page."))
        case Malformed():
            return Problem(
                status=422, code="malformed", words=error.advice, naming_the_field=error.words
            )
        case _:
            return Problem(status=422, code="malformed", words=str(error))
