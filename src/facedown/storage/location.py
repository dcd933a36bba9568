"""From what the operator typed to an open store."""

import os
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, exc, make_url

from facedown.storage.errors import StorageError
from facedown.storage.salvage import Salvaged, salvage
from facedown.storage.sqlite import SqliteStore
from facedown.storage.store import Store

_FORMS = "Give the path of a file, or postgresql://USER:PASSWORD@HOST/NAME."


def open_store(
    database: str, *, serving: bool, create: bool = True, reading: bool = False
) -> Store:
    """Open a file or a URL, and migrate it. Only one process may be `serving` a file.

    Whoever is only `reading` may be given a copy, if the file's disk cannot be written to.
    """
    place = _locate(database, create=create)
    if isinstance(place, URL):
        return _postgres(place, serving=serving)
    return SqliteStore(place, serving=serving, reading=reading)


def salvage_file(database: str, target: Path) -> Salvaged:
    place = _locate(database, create=False)
    if isinstance(place, URL):
        raise StorageError("This command reads SQLite files. For PostgreSQL, see its own manual.")
    return salvage(place, target)


def _locate(database: str, *, create: bool) -> Path | URL:
    database = database.strip()
    if "://" in database:
        url = _url(database)
        kind = url.get_backend_name().lower()
        if kind in ("postgresql", "postgres"):
            return url
        if kind != "sqlite":
            raise StorageError(f"Facedown cannot keep its tables in {kind}. {_FORMS}")
        database = url.database or ""
    if database in ("", ":memory:"):
        raise StorageError(f"Facedown keeps every move on disk. {_FORMS}")
    path = Path(database).expanduser().resolve()
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises in a folder that is closed to us)
        raise StorageError(f"{path} is a folder. Name a file in it, such as facedown.db.")
    if not create and _is_missing(path):
        raise StorageError(f"There is no database at {path}. Say where it is with --database.")
    return path


def _is_missing(path: Path) -> bool:
    try:
        path.lstat()
    except OSError as error:
        return not isinstance(error, PermissionError)  # It may be there, in a closed folder.
    return False


def _url(text: str) -> URL:
    # Neither sentence quotes the text: when it is misread, any part of it may be the password.
    if text.count("@") > 1 and not text.startswith("sqlite"):
        raise StorageError("In the database's URL, write an @ in the name or password as %40.")
    try:
        return make_url(text)
    except (exc.ArgumentError, ValueError):
        raise StorageError(f"The database's URL cannot be read. {_FORMS}") from None


def _postgres(url: URL, *, serving: bool) -> Store:
    if not find_spec("psycopg"):
        raise StorageError(
            "PostgreSQL needs a driver that is not installed. Install Facedown again with its "
            "postgres extra, or run: pip install 'psycopg[binary]'"
        )
    from facedown.storage.postgres import PostgresStore

    return PostgresStore(url, serving=serving)
