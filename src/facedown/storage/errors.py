"""What can go wrong with the database. Each says why, and none holds a row or a password."""

from sqlalchemy.exc import DBAPIError


class StorageError(Exception):
    """The database cannot be used as asked."""


class Conflict(StorageError):
    """Another move took this place in the log first, or the table is gone."""


class Unavailable(StorageError):
    """The disk is full or the database is away. The same call may work later."""


def cause(error: Exception) -> str:
    """The driver's own first line. The later ones, and SQLAlchemy's, may quote a row."""
    reason = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(reason, OSError) and reason.strerror:
        return reason.strerror.lower()
    return str(reason).partition("\n")[0].rstrip(".")
