"""The log of moves, in SQLite or PostgreSQL. It knows nothing of what a move is."""

from sqlalchemy import Executable as Statement

from facedown.storage.errors import Conflict, Corrupt, Gone, StorageError, Unavailable
from facedown.storage.files import rescue_reminder
from facedown.storage.location import open_store, salvage_file
from facedown.storage.schema import Listed, Row
from facedown.storage.store import Store

__all__ = [
    "Conflict",
    "Corrupt",
    "Gone",
    "Listed",
    "Row",
    "Statement",
    "StorageError",
    "Store",
    "Unavailable",
    "open_store",
    "rescue_reminder",
    "salvage_file",
]
