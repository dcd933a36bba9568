"""Turns whatever went wrong into a status, a code and a sentence."""

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from facedown.engine.errors import Malformed, Refused, explain
from facedown.engine.frozen import Frozen
from facedown.engine.text import MAX_POST
from facedown.settings import MAX_REQUEST
from facedown.storage import StorageError
from facedown.tables.errors import Damaged, LockedOut, NoSuchTable, WrongToken


class TooFast(Refused):
    def __init__(self, what: str) -> None:
        super().__init__("too_fast", f"Too many {what} in a short time. Wait a minute.")


class TooLarge(Refused):
    def __init__(self) -> None:
        limits = f"{MAX_POST:,} characters a post, and {MAX_REQUEST:,} bytes a request"
        super().__init__("too_large", f"That is too large: the limit is {limits}.")


class CrossSite(Refused):
    def __init__(self) -> None:
        super().__init__("cross_site", "That request did not come from Facedown's own pages.")


class Problem(Frozen):
    status: int
    code: str
    message: str


EXPECTED = (
    Refused,
    Malformed,
    StorageError,
    ValidationError,
    RequestValidationError,
    HTTPException,
)

_STATUSES: dict[type[Refused], int] = {
    WrongToken: 401,
    LockedOut: 401,
    CrossSite: 403,
    NoSuchTable: 404,
    TooLarge: 413,
    TooFast: 429,
    Damaged: 503,
}


def problem(error: Exception) -> Problem:
    match error:
        case Refused():
            status = _STATUSES.get(type(error), 409)
            return Problem(status=status, code=error.code, message=error.message)
        case StorageError():
            message = "That could not be saved: the database is full or out of reach. Try again."
            return Problem(status=503, code="unavailable", message=message)
        case RequestValidationError() if error.errors()[0]["type"] == "json_invalid":
            place = f"character {error.errors()[0]['loc'][1] + 1:,}"
            return problem(Malformed(f"The body is not valid JSON: reading stopped at {place}."))
        case RequestValidationError() if error.errors()[0]["loc"] == ("body",):
            return problem(Malformed("The body must be a JSON object, sent as application/json."))
        case ValidationError() | RequestValidationError():
            return problem(Malformed(explain(error.errors()[0])))
        case HTTPException(status_code=413):
            return problem(TooLarge())
        case HTTPException(status_code=400):
            return problem(Malformed("That request could not be read, or is nested too deeply."))
        case HTTPException(status_code=405):
            return Problem(status=405, code="wrong_method", message="That is not done here.")
        case HTTPException():
            return Problem(status=404, code="not_found", message="There is no such page.")
        case _:
            return Problem(status=422, code="malformed", message=str(error))
