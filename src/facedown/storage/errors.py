"""What can go wrong with the database. Each says why, and none holds a row or a password."""

import sqlite3

from sqlalchemy.exc import DBAPIError


class StorageError(Exception):
    """The database cannot be used as asked."""


class Conflict(StorageError):
    """Another move took this place in the log first, or the table is gone."""


class Unavailable(StorageError):
    """The disk is full or the database is away. The same call may work later."""


class Fault(StorageError):
    """Whatever else the database refuses, such as a right that was taken away."""


class Gone(Unavailable):
    """One of the database's files was deleted, moved or replaced while it was being served."""


class Corrupt(StorageError):
    """Part of the database's file is not as SQLite left it. Trying again will not help."""

    def __init__(self, outcome: str = "") -> None:
        advice = (
            "The database's file is damaged. Stop the server, and run `facedown salvage NEW_FILE` "
            "to copy the sound tables out of it, or restore a backup."
        )
        super().__init__(f"{outcome} {advice}".lstrip())


def sqlite_code(error: BaseException) -> int:
    """SQLite's primary result code, or 0 for an error from anywhere else."""
    reason = error.orig if isinstance(error, DBAPIError) else error
    return int(getattr(reason, "sqlite_errorcode", 0)) & 0xFF


def is_damage(error: BaseException) -> bool:
    return sqlite_code(error) == sqlite3.SQLITE_CORRUPT


def cause(error: Exception) -> str:
    """The driver's own first line. The later ones, and SQLAlchemy's, may quote a row."""
    reason = error.orig if isinstance(error, DBAPIError) else error
    if isinstance(reason, OSError) and reason.strerror:
        return reason.strerror.lower()
    return str(reason).partition("\n")[0].rstrip(".")
